"""One server's work does not keep another waiting."""

import asyncio
import threading

import pytest

from bot import limits
from bot.errors import Refusal
from bot.store.queues import Flooded
from tests.harness.waiting import until
from tests.store.test_transactions import add, count

pytestmark = pytest.mark.on_postgresql_too

BUSY, NEIGHBOUR = 1, 2


class Held:
    """Work that keeps its thread until it is let go."""

    def __init__(self):
        self.begun, self.let_go = threading.Event(), threading.Event()

    def __call__(self, session):
        self.begun.set()
        assert self.let_go.wait(60)


@pytest.fixture
async def database(open_database, migrated_url):
    return await open_database(migrated_url)


@pytest.fixture
def held(database):
    yield (work := Held())
    work.let_go.set()


async def test_a_neighbour_goes_ahead_of_a_flood_which_keeps_its_own_order(database, database_kind, held):
    done = []
    jobs = [
        database.write(BUSY, held),
        *(database.write(BUSY, lambda _, n=n: done.append(n)) for n in range(200)),
    ]
    flood = asyncio.gather(*jobs)
    await until(held.begun.is_set)
    is_queued = asyncio.Event()

    async def note_queued():
        is_queued.set()

    neighbour = asyncio.create_task(
        database.write(NEIGHBOUR, lambda _: done.append("neighbour"), note_queued)
    )
    await is_queued.wait()
    if database_kind == "postgresql":  # where it need not wait for the write in hand either
        await neighbour
    held.let_go.set()
    await asyncio.gather(flood, neighbour)
    assert done.index("neighbour") == 0
    assert [n for n in done if n != "neighbour"] == list(range(200))


async def test_a_flood_of_heavy_reads_leaves_room_for_a_neighbour(database, held):
    flood = asyncio.gather(*(database.read(held, BUSY) for _ in range(20)))
    await until(held.begun.is_set)
    await database.write(NEIGHBOUR, add(1))
    assert await database.read(count, NEIGHBOUR) == 1
    held.let_go.set()
    await flood


async def test_a_heavy_write_on_postgresql_stops_no_other_server(open_database, cluster):
    database, held = await open_database(cluster.new_database()), Held()
    heavy = asyncio.create_task(database.write(BUSY, held))
    await until(held.begun.is_set)
    await database.write(NEIGHBOUR, add(1))
    held.let_go.set()
    await heavy


async def test_only_what_is_past_the_limit_is_refused(database, held, monkeypatch):
    monkeypatch.setattr(limits, "WAITING_PER_SERVER", 30)
    flood = asyncio.gather(database.write(BUSY, held), *(database.write(BUSY, add(n)) for n in range(30)))
    await until(held.begun.is_set)
    with pytest.raises(Flooded, match="30 commands waiting, so nothing was changed"):
        await database.write(BUSY, add(100))
    neighbour = asyncio.create_task(database.write(NEIGHBOUR, add(101)))
    held.let_go.set()
    await asyncio.gather(flood, neighbour)
    await database.write(BUSY, add(102))
    assert await database.read(count) == 32


async def test_a_write_can_be_called_off_at_the_front_of_its_queue(database):
    async def too_late():
        raise Refusal("Too late.")

    writes = (
        database.write(BUSY, add(1)),
        database.write(BUSY, add(2), too_late),
        database.write(BUSY, add(3)),
    )
    outcomes = await asyncio.gather(*writes, return_exceptions=True)
    assert list(map(type, outcomes)) == [type(None), Refusal, type(None)]
    assert await database.read(count) == 2

"""A small server's rolls, autocompletes and uploads while another does its heaviest work, and when idle."""

import asyncio
from statistics import median

from benchmarks import heavy, party
from benchmarks.loopback import running
from tests.harness.dice import LUCK

PAUSE, IDLE = 0.1, 2  # seconds
TWO_LINES = ("party.csv", b"Name,Strength\nNewcomer,2\n")


async def playing_until(server, busy):
    """Sends on time whether or not the last was answered, so that a stall counts for as long as it lasts."""
    rolls, lists = [], []
    async with asyncio.TaskGroup() as waiting:
        while not busy.done():
            rolls.append(server.command("degree test", attribute="Strength", character="Vex"))
            lists.append(server.command("degree test", focused="character", character="v"))
            for sent in (rolls[-1], lists[-1]):
                waiting.create_task(server.send(sent))
                await asyncio.sleep(PAUSE / 2)
    assert all(sent.expired or sent.body.get("embeds") for sent in rolls)
    return rolls, lists


async def uploading_until(server, busy):
    uploads = []
    while not busy.done():
        await asyncio.sleep(3 * PAUSE)
        uploads.append(await server.does("sheet import", file=TWO_LINES, system="degree"))
    return uploads


async def playing_during(server, work):
    """Returns the rolls, autocompletes and uploads that the server sent meanwhile."""
    busy = asyncio.create_task(work)
    (rolls, lists), uploads, _ = await asyncio.gather(
        playing_until(server, busy), uploading_until(server, busy), busy
    )
    return rolls, lists, uploads


def slowest_against_idle(busy, quiet):
    slowest = max(sent.seconds for sent in busy) * 1000
    idle = median(sent.seconds for sent in quiet) * 1000
    return f"{slowest / idle:.0f} times ({slowest:.0f} ms against {idle:.1f} ms)"


async def measure(new_database):
    table = await heavy.built(url := new_database())
    heavy.make_files()
    async with running(url, *LUCK[5]) as bot:
        small, large = await party.seat(bot), await bot.server(like=table)
        await playing_during(small, asyncio.sleep(IDLE))  # a first use of each statement compiles it
        for label, work in heavy.WORK.items():
            quiet_rolls, _, quiet_uploads = await playing_during(small, asyncio.sleep(IDLE))
            rolls, lists, uploads = await playing_during(small, work(large))
            expired = sum(sent.expired for sent in rolls + uploads)
            empty = sum(sent.expired or not sent.body["choices"] for sent in lists)
            result = (
                f"roll {slowest_against_idle(rolls, quiet_rolls)}; "
                f"upload {slowest_against_idle(uploads, quiet_uploads)}; "
                f"of {len(rolls)}, {expired} expired and {empty} lists empty"
            )
            yield f"A neighbour's slowest during {label}", result, "at most 100 times; none; none"

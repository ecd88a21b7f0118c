"""The same commands on the largest server and on a small one, with answers of the same size."""

import asyncio
from collections import defaultdict
from statistics import quantiles
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks import large_server
from tests.harness import postgres, simulator
from tests.harness.dice import LUCK
from tests.harness.reply import Reply
from tests.harness.table import open_table

TURNS, REPEATS = 5, 8


def commands(table, built):
    """Each label's person, line, and words of the right answer. In this order, each /undo has its damage."""
    gm, ana, bo = table.gm, table.ana, table.bo
    return {
        "Refusing the undo of an old turn": (gm, f"/undo entry:{built.old_turn}", "can't be undone"),
        "Damage by name": (gm, "/reserve damage attribute:Will amount:1 character:Vex", "9/10"),
        "Bare /undo": (gm, "/undo", "Undone"),
        "A roll by prefix": (gm, "/degree test attribute:Will character:Qui", "Quill"),
        "A roll by the owner of many sheets": (ana, "/degree test attribute:Will", "Quill"),
        "/log": (bo, "/log", "page 1"),
        "/log character": (bo, "/log character:Hero 3", "Hero 3"),
    }


def autocompletes(table):
    """Each label's person, command, option, what is typed, and the number of choices."""
    gm, ana, bo = table.gm, table.ana, table.bo
    return {
        "the party": (gm, "/degree test", "character", "", 25),
        "one of the party": (gm, "/degree test", "character", "qui", 1),
        "an owner's many sheets": (ana, "/sheet use", "character", "", 25),
        "one of an owner's many": (ana, "/sheet use", "character", "qui", 1),
        "one sheet of the whole server": (gm, "/sheet delete", "character", "qui", 1),
        "a list of names": (gm, "/degree ask", "who", "Vex, h", 25),
        "a sheet's skills": (bo, "/degree test", "skill", "cr", 25),
        "the party's skills": (gm, "/degree ask", "skill", "cr", 25),
    }


def steps(table, built):
    """By label, functions that do one thing and check its answer."""

    def run(person, line, words):
        async def step():
            table.dice.script(*(LUCK[5] if line.startswith("/degree") else ()))
            result, payload = person.run_later(line)
            await simulator.deliver_one(table.env, payload)
            assert words in Reply(result), Reply(result)

        return step

    def complete(person, line, option, typed, count):
        async def step():
            result, payload = simulator.command(
                table.env, person.member, table.channel, line[1:], option, **{option: typed}
            )
            await simulator.deliver_one(table.env, payload)
            assert len(result.autocomplete_choices) == count, (line, option, typed)

        return step

    return {label: run(*row) for label, row in commands(table, built).items()} | {
        f"Autocomplete of {label}": complete(*row) for label, row in autocompletes(table).items()
    }


async def seat(table, size):
    built = await large_server.build(table, size)
    await table.ana.does("/sheet use character:Quill")
    return steps(table, built)


async def rows(name, new_database):
    """Each server has a database of its own, and they take turns, so that both meet the same noise."""
    async with open_table(new_database()) as table:
        servers = []
        for size in (large_server.SMALL, large_server.LARGE):
            table.url = new_database()
            await table.restart()
            server = await table.another_server()
            servers.append((table.url, await seat(server, size)))
        times = defaultdict(lambda: ([], []))
        for place, (url, doing) in [*enumerate(servers)] * TURNS:
            table.url = url
            await table.restart()
            for _ in range(REPEATS):
                for label, step in doing.items():
                    start = perf_counter()
                    await step()
                    times[label][place].append(perf_counter() - start)
                await table.env.settle()
                simulator.forget_traffic(table.env)
    found = []
    for label, pair in times.items():
        small, large = (quantiles(each, n=10)[0] for each in pair)  # the lowest decile: other work only adds
        result = f"{large / small:.2f} times ({large * 1000:.1f} ms against {small * 1000:.1f} ms)"
        found.append((f"{label}, large server against small, {name}", result, "at most 1.5 times"))
    return found


def measure():
    with TemporaryDirectory() as folder:
        files = (f"sqlite+aiosqlite:///{folder}/{n}.db" for n in range(3))
        yield from asyncio.run(rows("SQLite", files.__next__))
    if postgres.binaries():
        cluster = postgres.Cluster()
        try:
            yield from asyncio.run(rows("PostgreSQL", cluster.new_database))
        finally:
            cluster.destroy()

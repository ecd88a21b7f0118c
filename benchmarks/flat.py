"""The same commands on the largest server and on a small one, with answers of the same size."""

from collections import defaultdict
from statistics import quantiles
from time import perf_counter

from benchmarks import large_server
from bot import limits
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import Reply
from tests.harness.table import open_table

TURNS, REPEATS = 5, 8
LARGE = large_server.LARGE._replace(sheets=limits.SHEETS_PER_SERVER - 2)  # and the two who fight
DICE = {"/degree": LUCK[5], "/flux": (5, 5, 5, 4)}


def commands(table, built):
    """Each label's person, line, and words of the right answer. In this order, each /undo has its damage."""
    gm, ana, bo, cy = table.gm, table.ana, table.bo, table.cy
    return {
        "Refusing the undo of an old turn": (gm, f"/undo entry:{built.old_turn}", "can't be undone"),
        "Damage by name": (gm, "/reserve damage attribute:Will amount:1 character:Vex", "9/10"),
        "Bare /undo": (gm, "/undo", "Undone"),
        "A roll by prefix": (gm, "/degree test attribute:Will character:Qui", "Quill"),
        "A roll by the owner of many sheets": (ana, "/degree test attribute:Will", "Quill"),
        "An attack": (cy, "/flux attack target:Bandit", "Longsword"),
        "A player's panel": (cy, "/play", "Cleo"),
        "Next, in mid-round": (cy, "/fight next", "Bandit"),
        "A GM's panel": (gm, "/play", "Bandit"),
        "Next, at a round's end": (gm, "/fight next", "Round"),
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
            table.dice.script(*DICE.get(line.split()[0], ()))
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
    # Otherwise a round's end would tick, and report, more bleeds on the larger server.
    await table.bot.services.database.write(table.guild.id, large_server.stop_bleeds)
    await table.cy.does("/sheet create name:Cleo system:flux stats:Attack 13, weapon Longsword 1d8")
    await table.gm.does("/sheet create name:Bandit system:flux npc:true stats:Defense 13, HP 1000")
    await table.gm.does("/fight start who:Bandit", dice=(20, 1))
    await table.gm.does("/turn next")  # so that the first pass through the steps begins as later ones do
    return steps(table, built)


async def measure(new_database):
    """Each server has a database of its own, and they take turns, so that both meet the same noise."""
    async with open_table(new_database()) as table:
        servers = []
        for size in (large_server.SMALL, LARGE):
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
    for label, pair in times.items():
        small, large = (quantiles(each, n=10)[0] for each in pair)  # the lowest decile: other work only adds
        result = f"{large / small:.2f} times ({large * 1000:.1f} ms against {small * 1000:.1f} ms)"
        yield f"{label}, on the large server against the small", result, "at most 1.5 times"

"""The commands and autocompletes whose cost must not grow with the server, each with its right answer."""

from tests.harness import large_server, simulator
from tests.harness.dice import LUCK
from tests.harness.reply import Reply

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


async def prepare(table, size):
    """Builds a server of that size with a fight under way, and returns its steps."""
    built = await large_server.build(table, size)
    await table.ana.does("/sheet use character:Quill")
    # Otherwise a round's end would tick, and report, more bleeds on the larger server.
    await table.bot.services.database.write(table.guild.id, large_server.stop_bleeds)
    await table.cy.does("/sheet create name:Cleo system:flux stats:Attack 13, weapon Longsword 1d8")
    await table.gm.does("/sheet create name:Bandit system:flux npc:true stats:Defense 13, HP 1000")
    await table.gm.does("/fight start who:Bandit", dice=(20, 1))
    await table.gm.does("/turn next")  # so that the first pass through the steps begins as later ones do
    return steps(table, built)

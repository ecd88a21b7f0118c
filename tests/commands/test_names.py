"""From what was typed to a name, and what autocomplete offers."""

import discord
import pytest

from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import Reply

pytestmark = pytest.mark.on_postgresql_too

NOT_NAMES = {"note", "reason", "stats", "dice", "roll"}
NEW_NAMES = {"saved add", "sheet create", "sheet rename", "sheet copy", "campaign create"}


def completed(table):
    commands = table.commands().items()
    return [(name, option) for name, command in commands for option in command.parameters]


async def test_exact_then_prefix_then_a_suggestion(table):
    ana = table.ana
    for name in ("Vex", "Vexa", "Zoë", "Straße", "Ωμέγας", "O'Neil", "100%"):
        await ana.does(f"/sheet create name:{name} system:degree")
    for typed, meant in {
        "vex": "Vex",
        " VEXA ": "Vexa",
        "ZOE\u0308": "Zoë",
        "STRASSE": "Straße",
        "ΩΜΈΓΑΣ": "Ωμέγας",
        "ωμ": "Ωμέγας",
        "o’n": "O'Neil",
        "100": "100%",
    }.items():
        assert (await ana(f"/sheet show character:{typed}")).title == meant
    await ana.is_refused("/sheet show character:ve", "Vex or Vexa")
    await ana.is_refused("/sheet show character:Vexx", "Did you mean", "Vex")
    await ana.is_refused("/sheet show character:%", "no character")
    for namesake in ("ZOË", "strasse", "V\u200bex"):
        await table.bo.is_refused(f"/sheet create name:{namesake} system:flux", "already")


async def test_a_prefix_prefers_the_rolls_own_system(table):
    await table.ana.does("/sheet create name:Vex system:degree")
    await table.ana.does("/sheet create name:Vera system:flux")
    assert "Vex" in await table.ana("/degree test attribute:0 character:ve", dice=LUCK[0])
    assert "Vera" in await table.ana("/flux check character:ve", dice=(3, 3, 3))


async def test_every_name_is_offered(table):
    gm, ana = table.gm, table.ana
    await gm.does("/campaign create name:Ashfall")
    await ana.does("/sheet create name:Zoë system:degree stats:Grit 2, skill Climbing 1")
    await ana.does("/sheet create name:Cleo system:flux stats:Attack 13")
    await ana.does(
        "/sheet create name:Ivy system:effort stats:Sword (Martial) 2, quality Might 2, tool Axe 1"
    )
    await table.bo.does("/sheet create name:Matt system:flux stats:Ward 9")
    for person, line, option, typed, offered in [
        (ana, "/degree test", "character", "ZOË", ["Zoë"]),
        (ana, "/degree test", "attribute", "gr", ["Grit"]),
        (ana, "/degree odds", "skill", "", ["Climbing"]),
        (gm, "/reserve heal character:Zoë", "attribute", "gr", ["Grit"]),
        (ana, "/flux check", "character", "", ["Cleo"]),
        (gm, "/flux check", "character", "", ["Cleo", "Matt"]),
        (ana, "/flux check", "effects", "Resonant, har", ["Resonant, Harmonized"]),
        (ana, "/flux contest", "power", "", ["Attack"]),
        (ana, "/flux contest", "target", "", ["Matt", "Cleo"]),
        (ana, "/flux contest target:ma", "against", "", ["Ward"]),
        (gm, "/flux ask", "who", "Cleo, ", ["Cleo, Matt"]),
        (ana, "/effort roll", "ability", "", ["Sword"]),
        (ana, "/effort roll", "quality", "", ["Might"]),
        (ana, "/effort roll", "tool", "", ["Axe"]),
        (ana, "/effort roll", "category", "gi", ["Gifted"]),
        (ana, "/effort roll", "training", "app", ["Apprentice"]),
        (ana, "/effort roll", "tn", "", [2, 4, 6, 8, 10, 12, 14]),
        (ana, "/effort roll", "tn", "1", [1, 10, 12, 14]),
        (ana, "/sheet remove character:Ivy", "stat", "axe", ["tool Axe"]),
        (gm, "/campaign bind", "name", "ash", ["Ashfall"]),
    ]:
        assert list(await person.is_offered(line, option, typed)) == offered, (line, option)

    await gm.does(f"/sheet create name:{'B' * 60} system:flux count:30")
    assert len(await gm.is_offered("/flux check", "character", "b")) == 25


async def test_every_option_that_takes_a_name_completes(table):
    bare = {
        (name, option.name)
        for name, option in completed(table)
        if option.type is discord.AppCommandOptionType.string
        and not (option.autocomplete or option.choices or option.name in NOT_NAMES)
    }
    assert bare == {(name, "name") for name in NEW_NAMES} | {("flux ask", "against")}


async def test_no_option_can_be_broken_by_what_is_typed_into_it(table):
    """Anything unforeseen is logged as an error, which fails the test."""
    gm, types = table.gm, discord.AppCommandOptionType
    table.dice.free = True
    await gm.does("/sheet create name:Cleo system:flux stats:Attack 9, Defense 9")
    await gm.does("/sheet create name:Vex system:degree")
    await gm.does("/sheet create name:Ivy system:effort stats:Sword (Martial) 2")
    await gm.does("/sheet use character:Cleo")
    usual = {"power": "9", "against": "9", "attribute": "Will", "ability": "Sword", "tn": 6, "amount": 1}
    usual |= {"count": 1, "name": "Oru", "stats": "Luck 1", "stat": "Attack", "dice": "d6", "target": "Cleo"}
    usual |= {"who": "Cleo", "character": "Cleo", "initiative": 1}
    unusable = {types.string: ["a\x00b", "9" * 3000], types.integer: [2**53 - 1, 1 - 2**53]}

    for name, option in completed(table):
        if option.choices or option.type not in unusable:
            continue
        others = {
            other.name: other.choices[0].value if other.choices else usual.get(other.name, gm.member)
            for other in table.commands()[name].parameters
            if other.required or (other.name in ("power", "against") and name.startswith("flux"))
        }
        for value in unusable[option.type]:
            given = others | {option.name: value}
            if table.client_would_refuse(name, given):
                [reply] = await table.deliver(
                    simulator.command(table.env, gm.member, table.channel, name, **given)
                )
            else:
                reply = Reply(await gm.member.slash(table.channel, name, **given))
            assert reply.refusal or "nothing is saved yet" in reply, (name, option.name, reply)
        if option.autocomplete:
            assert not await gm.is_offered(f"/{name}", option.name, "a\x00b")

"""What Discord is told of where commands work and what numbers and text they take."""

import unicodedata
from typing import get_args

import discord
import pytest
import simcord

from bot.client import declared_commands
from bot.limits import NAME, NOTE, TURNS_AT_ONCE
from bot.rules.expressions.parser import MAX_TEXT
from bot.rules.sheets import System

ANYWHERE = {"roll", "help", "campaign", *get_args(System)}
NUMBERS = (discord.AppCommandOptionType.integer, discord.AppCommandOptionType.number)
# For each number option, a line that it completes. Any that is left out has only its declaration checked.
LINES = {
    "/flux check character:Cleo force:true": ["need", "dice", "bonus"],
    "/flux effect character:Cleo effect:harmonized": ["rounds"],
    "/degree test attribute:1": ["modifier"],
    "/effort roll training:2d6": ["tn"],
    "/campaign rules": ["critical_at", "botch_at"],
    "/reserve damage character:Vex attribute:Will bleed:1": ["amount"],
    "/reserve damage character:Vex attribute:Strength amount:1": ["bleed"],
    "/reserve heal character:Vex": ["amount"],
    "/effort tag character:Ivy": ["count"],
    "/sheet create name:Rat system:degree": ["count"],
    "/turn next": ["count"],
}


def options(table):
    return {
        (name, o.display_name): o
        for name, c in table.commands().items()
        for o in c.parameters
        if o.type in NUMBERS
    }


async def test_every_number_option_declares_a_range(table):
    assert len(options(table)) > 20
    assert [key for key, option in options(table).items() if option.min_value is None] == []
    assert [key for key, option in options(table).items() if option.max_value is None] == [("undo", "entry")]
    with pytest.raises(simcord.SetupError, match=str(TURNS_AT_ONCE)):
        await table.gm.member.slash(table.channel, "turn next", count=TURNS_AT_ONCE + 1)


async def test_a_range_leaves_out_only_what_the_bot_refuses(table):
    for name, system in (("Cleo", "flux"), ("Vex", "degree"), ("Ivy", "effort")):
        await table.ana.does(f"/sheet create name:{name} system:{system}")
    await table.gm.does("/reserve damage character:Vex attribute:Will amount:1")
    for line, names in LINES.items():
        for name in names:
            option = options(table)[table.parse(line)[0], name]
            for value in (option.min_value - 1, option.max_value + 1):
                await table.gm.is_refused(f"{line} {name}:{value}", name, " to ")


def text_options(nodes, path=""):
    """Yields the full name and the declaration of each text option."""
    for node in nodes:
        full_name = f"{path} {node['name']}"
        if node["type"] == discord.AppCommandOptionType.string.value:
            yield full_name, node
        yield from text_options(node.get("options", ()), full_name)


async def test_every_text_option_declares_a_length_that_holds_a_label():
    declared = dict(text_options(await declared_commands()))
    assert len(declared) > 150
    assert [name for name, option in declared.items() if option.get("max_length", 0) < 100] == []


@pytest.mark.parametrize("letter", ["x", "𐐀", unicodedata.normalize("NFD", "ệ")])
async def test_a_length_lets_through_the_longest_text_that_the_bot_takes(table, letter):
    table.dice.free = True
    name, note = letter * NAME, letter * NOTE
    for line in [
        f"/campaign create name:{name}",
        f'/sheet create name:{name} system:degree stats:"{name}" 1, skill "{name}" 1',
        f"/degree test character:{name} attribute:{name} skill:{name} modifier:1 reason:{note} note:{note}",
        f"/counter name:XP amount:1 who:{name}, {name}",
        f"/sheet remove stat:skill {name}",
        f"/roll dice:d6{' ' * (MAX_TEXT - 4)}+1",
    ]:
        assert not table.client_would_refuse(*table.parse(line)), line
        await table.gm.does(line)


@pytest.mark.parametrize(
    ("line", "limit"),
    [("/campaign create name:", NAME), ("/roll dice:d6 note:", NOTE), ("/roll dice:", MAX_TEXT)],
)
async def test_a_client_stops_text_that_is_far_too_long(table, line, limit):
    line += "x" * (3 * limit + 1)
    name, options = table.parse(line)
    with pytest.raises(simcord.SetupError, match="at most"):
        await table.gm.member.slash(table.channel, name, **options)
    await table.gm.is_refused(line, f"{limit:,}")


async def test_commands_that_need_a_server_are_offered_only_there(table):
    tree = table.bot.tree
    declared = {top.name: top.to_dict(tree) for top in tree.get_commands()}
    assert set(declared) > ANYWHERE
    for name, top in declared.items():
        expected = ([0, 1, 2], [0, 1]) if name in ANYWHERE else ([0], [0])
        assert (top["contexts"], top["integration_types"]) == expected, name
    with pytest.raises(simcord.SetupError):
        await table.ana.in_dm("/sheet list")

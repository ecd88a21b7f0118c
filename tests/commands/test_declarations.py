"""What Discord is told of where commands work and what numbers they take."""

from typing import get_args

import discord
import pytest
import simcord

from bot.limits import TURNS_AT_ONCE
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


async def test_commands_that_need_a_server_are_offered_only_there(table):
    tree = table.bot.tree
    declared = {top.name: top.to_dict(tree) for top in tree.get_commands()}
    assert set(declared) > ANYWHERE
    for name, top in declared.items():
        expected = ([0, 1, 2], [0, 1]) if name in ANYWHERE else ([0], [0])
        assert (top["contexts"], top["integration_types"]) == expected, name
    with pytest.raises(simcord.SetupError):
        await table.ana.in_dm("/sheet list")

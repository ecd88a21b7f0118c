"""Tells Discord where each command works and what numbers it takes, so that its clients can guide people.

A client may be out of date, so the use cases check all of this again.
"""

from typing import Any

import discord
from discord import app_commands

from bot import limits
from bot.play.games.flux import rolls as flux
from bot.rules import condition, degree, effort, order, pools, reserves

# Discord takes contexts only for a whole top-level command. Each of these has a part that needs no server.
ANYWHERE = {"roll", "help", "flux", "degree", "effort", "campaign"}

# By an option's name, or by its command and name where that differs. None leaves that end open.
RANGES: dict[str, tuple[int, int | None]] = {
    "amount": (1, pools.MAX_AMOUNT),
    "counter amount": (-pools.MAX_AMOUNT, pools.MAX_AMOUNT),
    "reserve damage amount": (0, pools.MAX_AMOUNT),
    "bleed": (0, reserves.MAX_AMOUNT),
    "bonus": (-flux.MAX_BONUS, flux.MAX_BONUS),
    "boost": (0, effort.MAX_BOOST),
    "effort save boost": (0, effort.MAX_BOOST_ON_A_SAVE),
    "botch_at": (-20, -1),
    "critical_at": (1, 20),
    "effort tag count": (-effort.MAX_TAGS, effort.MAX_TAGS),
    "sheet create count": (1, limits.NPCS_AT_ONCE),
    "turn next count": (1, limits.TURNS_AT_ONCE),
    "dice": (-limits.DICE, limits.DICE),
    "entry": (1, None),
    "modifier": (-degree.SCALE, degree.SCALE),
    "status modifier": (-condition.MAX_STATUS_MODIFIER, condition.MAX_STATUS_MODIFIER),
    "initiative": (-order.MAX_INITIATIVE, order.MAX_INITIATIVE),
    "need": (0, flux.MAX_NEED),
    "rounds": (0, condition.MAX_ROUNDS),  # people give 0 along with remove
    "tn": (1, effort.MAX_TARGET),
}


def declare(tree: app_commands.CommandTree[Any]) -> None:
    """Call it once the cogs are added."""
    for top in tree.get_commands():
        if top.name not in ANYWHERE:
            top.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=False, private_channel=False
            )
            top.allowed_installs = app_commands.AppInstallationType(guild=True, user=False)
    for command in tree.walk_commands():
        # discord.py's public parameters are read-only views of these.
        for option in command._params.values() if isinstance(command, app_commands.Command) else ():
            name = option.display_name
            bounds = RANGES.get(f"{command.qualified_name} {name}") or RANGES.get(name)
            if bounds and option.type is discord.AppCommandOptionType.integer:
                option.min_value, option.max_value = bounds

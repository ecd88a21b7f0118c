"""The options that many commands share: their descriptions, their ranges and how they are read."""

from typing import Any

import discord
from discord import app_commands

from bot.cogs.runtime.services import person_of, role_of
from bot.errors import Refusal
from bot.records.gms import GmRole
from bot.records.log import Person
from bot.rules.condition import MAX_ROUNDS

Rounds = app_commands.Range[int, 0, MAX_ROUNDS]  # people give 0 along with remove

CHARACTER = "Which character, if not your usual one"
SEVERAL = "Several at once: names split by commas, party, or Bandit for every Bandit"
NOTE = "A few words for the card, such as: leaping the gap"

# Each of these holds descriptions by option name, for one kind of command.
ROLL: dict[str, Any] = {
    "character": CHARACTER,
    "note": NOTE,
    "visibility": "public; secret (you and the GMs see it); or blind (only the GMs do)",
}
ATTACK: dict[str, Any] = {
    "target": "The character you attack",
    "weapon": "A weapon on your sheet. Left out: your only one",
    **ROLL,
}
ODDS: dict[str, Any] = {**ROLL, "visibility": "public shows the table the odds; otherwise only you see them"}
REQUEST: dict[str, Any] = {
    "who": "Names split by commas, or Bandit for every Bandit. Left out: the whole party",
    "hidden": "Keep the difficulty from the players",
    "note": "A few words for the card, such as: the floor gives way",
}


def require_person(member: discord.User | discord.Member) -> Person:
    """Returns the person that a user option names, and refuses a bot."""
    if member.bot:
        raise Refusal("That is a bot, and bots don't play. Pick a person.")
    return person_of(member)


def require_role(role: discord.Role) -> GmRole:
    """Returns the role that an option names, and refuses @everyone and a bot's own."""
    if role.is_default():
        raise Refusal("That would make everyone a GM, who sees every secret. Pick a role that only GMs have.")
    if role.is_bot_managed():
        raise Refusal("That is a bot's own role, and bots don't play. Pick a role that people have.")
    return role_of(role)

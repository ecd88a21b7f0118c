"""The descriptions of options that many commands share."""

from typing import Any

import discord

from bot.cogs.runtime.services import person_of
from bot.errors import Refusal
from bot.records.log import Person

CHARACTER = "Which character, if not your usual one"
MANNER: dict[str, Any] = {
    "note": "A few words for the card, such as: leaping the gap",
    "visibility": "public; secret (you and the GMs see it); or blind (only the GMs do)",
}
ROLL: dict[str, Any] = {"character": CHARACTER, **MANNER}
ATTACK: dict[str, Any] = {
    "target": "The character you attack",
    "weapon": "A weapon on your sheet. Left out: your only one",
    **ROLL,
}
ODDS: dict[str, Any] = {**ROLL, "visibility": "public shows the table the odds; otherwise only you see them"}
CALL: dict[str, Any] = {
    "who": "Names split by commas, or Bandit for every Bandit. Left out: the whole party",
    "hidden": "Keep the difficulty from the players",
    "note": "A few words for the card, such as: the floor gives way",
}


def person(member: discord.User | discord.Member) -> Person:
    if member.bot:
        raise Refusal("That is a bot, and bots don't play. Pick a person.")
    return person_of(member)

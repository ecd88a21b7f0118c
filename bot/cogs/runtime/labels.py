"""After a paste or a change of channel, Discord sends an autocomplete choice's label for its value."""

import asyncio
from contextlib import suppress
from typing import Any

from discord import app_commands

from bot.cogs.runtime.autocomplete import UNLABELLED
from bot.cogs.runtime.services import Interaction, services_of

_PATIENCE = 1  # seconds, which with the 1.5 before an answer is deferred stay inside Discord's 3


async def restore_values(interaction: Interaction) -> None:
    """Before a command reads its options, asks their own autocomplete what any label in them stands for."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return
    data: Any = interaction.data
    for _ in command.qualified_name.split()[1:]:
        data = data["options"][0]
    with suppress(TimeoutError):  # the label is then refused as an unknown name
        async with asyncio.timeout(_PATIENCE):
            for option in data.get("options", ()):
                option["value"] = await _value(interaction, command, option["name"], option["value"])


async def _value(
    interaction: Interaction, command: app_commands.Command[Any, ..., Any], option: str, sent: object
) -> object:
    # discord.py tells only whether an option completes, so its callback is taken from a private table.
    complete = next((p.autocomplete for p in command._params.values() if p.display_name == option), None)
    # A label is its value, a space and a few words.
    if not (complete and isinstance(sent, str) and " " in sent) or complete in UNLABELLED:
        return sent
    # Only a label that was offered: `Strength +2`, typed for a Strength of +3, may mean a bonus.
    earlier, value = services_of(interaction).offered.value(interaction.user.id, sent), sent
    # Discord shows 25 choices, so the shortest start may leave this one out.
    for start in (sent[:at] for at, letter in enumerate(sent) if letter == " "):
        choices = await complete(interaction, start)
        if any(choice.value == sent for choice in choices):
            return sent
        if found := next((choice for choice in choices if choice.name == sent), None):
            return found.value
        if earlier and any(choice.value == earlier for choice in choices):
            value = earlier
        if len(choices) < 25:
            break
    return value

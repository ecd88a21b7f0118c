"""Turns an autocomplete choice's label back into its value.

After a paste or a change of channel, Discord sends the label in place of the value.
"""

import asyncio
from contextlib import suppress
from typing import Any

from discord import app_commands

from bot.cogs.runtime.autocomplete import MOST_CHOICES, UNLABELLED, Completer
from bot.cogs.runtime.services import Interaction, services_of

_Command = app_commands.Command[Any, ..., Any]

_PATIENCE = 1  # seconds, which with the 1.5 before an answer is deferred stay inside Discord's 3


async def restore_values(interaction: Interaction) -> None:
    """Replaces each label among a command's options with its value, before the command reads them."""
    command = interaction.command
    if not isinstance(command, app_commands.Command):
        return
    with suppress(TimeoutError):  # the label is then refused as an unknown name
        async with asyncio.timeout(_PATIENCE):
            for option in _sent_options(interaction, command):
                complete = _completer_of(command, option["name"])
                if complete and complete not in UNLABELLED and _may_be_label(option["value"]):
                    option["value"] = await _value_of(interaction, complete, option["value"])


def _sent_options(interaction: Interaction, command: _Command) -> list[dict[str, Any]]:
    """Returns the command's options as Discord sent them. Each subcommand nests them one level deeper."""
    data: Any = interaction.data
    for _ in command.qualified_name.split()[1:]:
        data = data["options"][0]
    return list(data.get("options", ()))


def _completer_of(command: _Command, option_name: str) -> Completer | None:
    # discord.py tells only whether an option completes, so its callback is taken from a private table.
    for parameter in command._params.values():
        if parameter.display_name == option_name:
            return parameter.autocomplete
    return None


def _may_be_label(sent: object) -> bool:
    """Says whether this has the shape of a label, which is its value, a space and a few words."""
    return isinstance(sent, str) and " " in sent


async def _value_of(interaction: Interaction, complete: Completer, sent: str) -> str:
    """Asks the option's own autocomplete what the text stands for. Text that is no label is kept."""
    # Only a label that was offered: `Strength +2`, typed for a Strength of +3, may mean a bonus.
    earlier_value = services_of(interaction).offered_labels.value_of(interaction.user.id, sent)
    value = sent
    for start in _starts_of(sent):
        choices = await complete(interaction, start)
        values = [choice.value for choice in choices]
        if sent in values:
            return sent
        for choice in choices:
            if choice.name == sent:
                return choice.value
        if earlier_value and earlier_value in values:
            value = earlier_value
        if len(choices) < MOST_CHOICES:
            break  # only a full list may have left the choice out
    return value


def _starts_of(text: str) -> list[str]:
    """Returns the text up to each of its spaces, shortest first."""
    return [text[:index] for index, letter in enumerate(text) if letter == " "]

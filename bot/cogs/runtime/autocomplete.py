"""Builds the callbacks that complete options. One can't refuse or defer, so on an error it is empty."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from discord import InteractionType
from discord.app_commands import Choice

from bot.cogs.runtime.services import Interaction, caller_of, services_of
from bot.errors import Refusal, StorageDown
from bot.play import originals, suggestions
from bot.play.core import transaction
from bot.play.core.table import Table
from bot.play.suggestions import Offer, Whose
from bot.records.views import Suggestion
from bot.rules.sheets import System
from bot.ui.text import clip, length

log = logging.getLogger(__name__)
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

UNLABELLED: set[Completer] = set()  # their choices show the value and no more
MOST_CHOICES = 25
LONGEST_CHOICE = 100  # characters
_PATIENCE = 2  # seconds, of the 3 that Discord allows


def from_table(
    question: Callable[..., list[Suggestion]], *, given: str | None = None, **fixed: object
) -> Completer:
    """Returns a callback that offers what `question(table, typed, **fixed)` finds in the database.

    `given` names another option, whose value so far is passed as a third argument.
    """

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        arguments = [typed]
        if given:
            arguments.append(getattr(interaction.namespace, given))
        choices = await _read_choices(interaction, lambda table: question(table, *arguments, **fixed))
        if interaction.type is InteractionType.autocomplete:  # not when `labels` asks, which nobody sees
            services_of(interaction).offered_labels.remember(interaction.user.id, choices)
        return choices

    return complete


def numbers_from_table(
    question: Callable[[Table, str], list[Suggestion]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[int]]]]:
    """Works like `from_table`, for an option that is a whole number."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[int]]:
        choices = await _read_choices(interaction, lambda table: question(table, str(typed)))
        return [Choice(name=choice.name, value=int(choice.value)) for choice in choices]

    return complete


def from_list(offer: Callable[[str], list[Suggestion]]) -> Completer:
    """Returns a callback that offers what `offer(typed)` gives, with no database."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            return _choices(offer(typed))
        except Refusal:
            return []

    return complete


def character(system: System | None = None, whose: Whose = "controlled") -> Completer:
    """Returns a callback that completes one character's name."""
    return _mark_unlabelled(from_table(suggestions.characters, system=system, whose=whose))


def original() -> Completer:
    """Returns a callback that completes what a new sheet is to be like."""
    return _mark_unlabelled(from_table(originals.suggested, given="system"))


def stat(system: System | None, offer: Offer) -> Completer:
    """Returns a callback that completes a stat of the character that the command is for."""
    return from_table(suggestions.stats, given="character", system=system, offer=offer)


def party_stat(system: System, offer: Offer) -> Completer:
    """Returns a callback that completes a stat that anyone in the party has."""
    return from_table(suggestions.party_stats, system=system, offer=offer)


def who(system: System | None, *, with_party: bool = False) -> Completer:
    """Returns a callback that completes a list of characters' names. `with_party` offers players `party`."""
    return _mark_unlabelled(from_table(suggestions.several_characters, system=system, with_party=with_party))


def opponents() -> Completer:
    """Returns a callback that completes a list of who comes into a fight, as in `Ogre, 3 Wolf`."""
    return _mark_unlabelled(from_table(suggestions.opponents))


def _mark_unlabelled(complete: Completer) -> Completer:
    UNLABELLED.add(complete)
    return complete


async def _read_choices(
    interaction: Interaction, ask: Callable[[Table], list[Suggestion]]
) -> list[Choice[str]]:
    """Returns the choices that the database gives in time, or none."""
    services = services_of(interaction)
    try:
        reading = transaction.read(services.database, caller_of(interaction), services.dice, ask)
        # Shielded, because giving up on a connection that hangs takes seconds more.
        return _choices(await asyncio.wait_for(asyncio.shield(reading), _PATIENCE))
    except (Refusal, StorageDown, TimeoutError):
        return []
    except Exception:
        log.exception("Unexpected error in autocomplete")
        return []


def _choices(offered: list[Suggestion]) -> list[Choice[str]]:
    """Returns the suggestions that fit Discord's limits, as its choices."""
    fitting = [suggestion for suggestion in offered if length(suggestion.value) <= LONGEST_CHOICE]
    values = {suggestion.value for suggestion in fitting}
    choices = []
    for label, value in fitting[:MOST_CHOICES]:
        # A label may come back in place of its value, so it must not be another choice's value.
        if label in values:
            choices.append(Choice(name=value, value=value))
        else:
            choices.append(Choice(name=clip(label, LONGEST_CHOICE), value=value))
    return choices

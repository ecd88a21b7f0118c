"""Builds the callbacks that complete options. One can't refuse or defer, so on an error it is empty."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Hashable
from typing import Any, NamedTuple

from discord import InteractionType
from discord.app_commands import Choice

from bot.cogs.runtime.services import Interaction, Services, caller_of, services_of
from bot.errors import Refusal, StorageDown
from bot.play import originals, suggestions
from bot.play.core import transaction
from bot.play.core.table import Caller, Table
from bot.play.suggestions import Offer, Offered, Search, Suggester, Whose
from bot.records.views import Suggestion
from bot.rules.sheets import System
from bot.ui.text import clip, length

log = logging.getLogger(__name__)
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

UNLABELLED: set[Completer] = set()  # their choices show the value and no more
MOST_CHOICES = 25
LONGEST_CHOICE = 100  # characters
_PATIENCE = 2  # seconds, of the 3 that Discord allows


class _Field(NamedTuple):
    """An option that is being typed into."""

    identity: Hashable  # which is the same for each of its keystrokes
    question: Callable[[Table], Offered]


def from_table(question: Callable[..., Offered], *, given: str | None = None, **fixed: object) -> Completer:
    """Returns a callback that suggests from what `question(table, **fixed)` finds in the database.

    `given` names another option, whose value so far is passed as a second argument.
    """

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        arguments = []
        if given:
            arguments.append(getattr(interaction.namespace, given))
        field = _Field((complete, *arguments), lambda table: question(table, *arguments, **fixed))
        choices = await _choices_for(interaction, field, typed)
        if interaction.type is InteractionType.autocomplete:  # not when `labels` asks, which nobody sees
            services_of(interaction).offered_labels.remember(interaction.user.id, choices)
        return choices

    return complete


def from_search(
    search: Callable[..., list[Suggestion]], *, given: str | None = None, **fixed: object
) -> Completer:
    """Works like `from_table`, but runs `search(table, typed, **fixed)` at every keystroke."""

    def question(_: Table, *arguments: str | None) -> Search:
        return Search(lambda table, typed: search(table, typed, *arguments, **fixed))

    return from_table(question, given=given)


def numbers_from_search(
    search: Callable[[Table, str], list[Suggestion]],
) -> Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[int]]]]:
    """Works like `from_search`, for an option that is a whole number."""
    field = _Field(search, lambda _: Search(search))

    async def complete(interaction: Interaction, typed: str) -> list[Choice[int]]:
        choices = await _choices_for(interaction, field, str(typed))
        return [Choice(name=choice.name, value=int(choice.value)) for choice in choices]

    return complete


def from_list(offer: Suggester) -> Completer:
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
    return _mark_unlabelled(from_search(originals.suggested, given="system"))


def stat(system: System | None, offer: Offer) -> Completer:
    """Returns a callback that completes a stat of the character that the command is for."""
    return from_table(suggestions.stats, given="character", system=system, offer=offer)


def party_stat(system: System, offer: Offer) -> Completer:
    """Returns a callback that completes a stat that anyone in the party has."""
    return from_search(suggestions.party_stats, system=system, offer=offer)


def who(system: System | None, *, with_party: bool = False) -> Completer:
    """Returns a callback that completes a list of characters' names. `with_party` offers players `party`."""
    return _mark_unlabelled(from_table(suggestions.several_characters, system=system, with_party=with_party))


def opponents() -> Completer:
    """Returns a callback that completes a list of who comes into a fight, as in `Ogre, 3 Wolf`."""
    return _mark_unlabelled(from_search(suggestions.opponents))


def _mark_unlabelled(complete: Completer) -> Completer:
    UNLABELLED.add(complete)
    return complete


async def _choices_for(interaction: Interaction, field: _Field, typed: str) -> list[Choice[str]]:
    """Returns the choices that can be found in time, or none."""
    try:
        return _choices(await _suggest(services_of(interaction), caller_of(interaction), field, typed))
    except (Refusal, StorageDown, TimeoutError):
        return []
    except Exception:
        log.exception("Unexpected error in autocomplete")
        return []


async def _suggest(services: Services, caller: Caller, field: _Field, typed: str) -> list[Suggestion]:
    """Suggests from what is remembered of the field, or else from one read of the database."""
    key = services.open_fields.key_for(caller, field.identity)
    remembered = services.open_fields.recall(key) if key else None
    if remembered and not isinstance(remembered, Search):
        return remembered(typed)

    def ask(table: Table) -> tuple[Offered, list[Suggestion]]:
        offered = remembered or field.question(table)
        return offered, suggestions.for_text(table, offered, typed)

    reading = transaction.read(services.database, caller, services.dice, ask)
    # Shielded, because giving up on a connection that hangs takes seconds more.
    offered, suggested = await asyncio.wait_for(asyncio.shield(reading), _PATIENCE)
    if key and not remembered:
        services.open_fields.remember(key, offered)
    return suggested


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

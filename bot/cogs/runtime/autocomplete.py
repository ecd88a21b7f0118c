"""Autocomplete. It can't refuse or defer, so whatever goes wrong it offers nothing."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from typing import Any

from discord import InteractionType
from discord.app_commands import Choice

from bot.cogs.runtime.services import Interaction, caller_of, services_of
from bot.errors import Refusal, StorageDown
from bot.play import suggestions
from bot.play.core import transaction
from bot.play.core.table import Table
from bot.play.suggestions import Offer, Whose
from bot.records.views import Suggestion
from bot.rules.sheets import System
from bot.ui.text import clip, length

log = logging.getLogger(__name__)
Completer = Callable[[Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]

UNLABELLED: set[Completer] = set()  # their choices show the value and no more
_MOST = 25
_LONGEST = 100
_PATIENCE = 2  # seconds, of the 3 that Discord allows


def from_table(
    question: Callable[..., list[Suggestion]], *, given: str | None = None, **fixed: object
) -> Completer:
    """Asks `question(table, typed, …)`. `given` names another option, whose value so far comes third."""

    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        services, others = services_of(interaction), [getattr(interaction.namespace, given)] if given else []

        def ask(table: Table) -> list[Suggestion]:
            return question(table, typed, *others, **fixed)

        try:
            # Shielded, because giving up on a connection that hangs takes seconds more.
            reading = asyncio.shield(
                transaction.read(services.database, caller_of(interaction), services.dice, ask)
            )
            choices = _choices(await asyncio.wait_for(reading, _PATIENCE))
        except (Refusal, StorageDown, TimeoutError):
            return []
        except Exception:
            log.exception("Unexpected error in autocomplete")
            return []
        if interaction.type is InteractionType.autocomplete:  # not when `labels` asks, which nobody sees
            services.offered.remember(interaction.user.id, choices)
        return choices

    return complete


def from_list(offer: Callable[[str], list[Suggestion]]) -> Completer:
    async def complete(interaction: Interaction, typed: str) -> list[Choice[str]]:
        try:
            return _choices(offer(typed))
        except Refusal:
            return []

    return complete


def character(system: System | None = None, whose: Whose = "controlled") -> Completer:
    return _unlabelled(from_table(suggestions.characters, system=system, whose=whose))


def stat(system: System | None, offer: Offer) -> Completer:
    return from_table(suggestions.stats, given="character", system=system, offer=offer)


def party_stat(system: System, offer: Offer) -> Completer:
    return from_table(suggestions.party_stats, system=system, offer=offer)


def who(system: System | None) -> Completer:
    return _unlabelled(from_table(suggestions.several_characters, system=system))


def _unlabelled(complete: Completer) -> Completer:
    UNLABELLED.add(complete)
    return complete


def _choices(offered: list[Suggestion]) -> list[Choice[str]]:
    fitting = [suggestion for suggestion in offered if length(suggestion.value) <= _LONGEST]
    # A label may come back in place of its value, so it must not be another choice's value.
    values = {value for _, value in fitting}
    return [
        Choice(name=value if label in values else clip(label, _LONGEST), value=value)
        for label, value in fitting[:_MOST]
    ]

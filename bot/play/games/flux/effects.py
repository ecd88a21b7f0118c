"""Flux's effects, such as Harmonized: typed for one roll, or put on a character to last."""

import re

from bot.errors import Refusal
from bot.play.core import fighters, log_write, lookup, rights, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry
from bot.rules import flux
from bot.rules.condition import MAX_ROUNDS
from bot.text.names import pick
from bot.text.numbers import within

_BY_TITLE = {effect.title(): effect for effect in flux.EFFECTS}


def read_effects(text: str | None) -> set[flux.Effect]:
    """Returns the effects that a roll's option lists, such as `harmonized and damp`."""
    effects: set[flux.Effect] = set()
    for word in re.split(r"[\s,;+]+", text or ""):
        if word.casefold() not in ("", "and"):
            effects.add(_BY_TITLE[pick(word, _BY_TITLE, "effect")])
    return effects


def set_effect(
    table: Table, effect: flux.Effect, who: str | None, *, rounds: int | None, remove: bool
) -> LogEntry:
    """Puts a lasting effect on a character, or takes it off. Only a GM may remove or shorten one."""
    character = lookup.find(table, who, "flux")
    rights.require_may_change(table, character, "give it an effect")
    character.require_system("flux")
    condition = character.condition
    if remove:
        table.require_gm("remove an effect")
        if effect not in condition.effects:
            raise Refusal(f"{character.name} is not {effect.title()}. /sheet show lists its effects.")
        after = condition.without_effect(effect)
    else:
        _require_may_last(table, character, effect, rounds)
        after = condition.with_effect(effect, rounds, fighters.first_turn_that_counts(table, character))
        if after == condition:
            raise Refusal(f"{character.name} is already {effect.title()} for that long.")
    state_write.join(table, character)
    state_write.set_condition(table, character, after)
    return log_write.log(table, "effect", character)


def _require_may_last(table: Table, character: Character, effect: flux.Effect, rounds: int | None) -> None:
    """Refuses a duration that is out of range, or a player's shorter one. None lasts until it is removed."""
    if rounds is not None:
        within(rounds, 1, MAX_ROUNDS, "rounds")
    if character.condition.would_shorten(effect, rounds):
        table.require_gm("shorten an effect")

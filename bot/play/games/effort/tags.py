"""Giving and taking Supernal tags."""

from bot.errors import Refusal
from bot.play.core import log_write, lookup, rights, state_write
from bot.play.core.table import Table
from bot.play.games.effort.plans import not_in_basic
from bot.records.log import LogEntry
from bot.rules.effort import MAX_TAGS
from bot.text.numbers import counted


def add_tags(table: Table, count: int, who: str | None) -> LogEntry:
    """Gives a character that many tags. A negative count takes them away."""
    character = lookup.find(table, who, "effort")
    rights.require_may_change(table, character, "change its tags")
    character.require_system("effort")
    rights.require_unlocked_here(table, character)
    held = character.condition.tags
    if table.state.rules.mode == "basic" and count > 0:
        raise not_in_basic("Supernal tags")
    if count == 0 or not 0 <= held + count <= MAX_TAGS:
        raise Refusal(
            f"{character.name} holds {counted(held, 'Supernal tag')}. Give a count, other than 0, "
            f"that leaves from 0 to {MAX_TAGS}."
        )
    state_write.join(table, character)
    state_write.set_condition(table, character, character.condition.replace(tags=held + count))
    return log_write.log(table, "tag", character)

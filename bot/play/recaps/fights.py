"""Finds a session's fights. Of an NPC it tells what the tracker did: its name, and whether it is down."""

from collections.abc import Iterator, Sequence

from bot.play.core import lookup
from bot.play.core.table import Table
from bot.records.changes import ConditionChange, StateChange
from bot.records.log import CharacterRef, LogEntry
from bot.records.recaps import FightStory
from bot.rules.condition import Condition
from bot.rules.fights import health
from bot.rules.order import Fight


def stories_of(table: Table, entries: Sequence[LogEntry]) -> list[FightStory]:
    """Returns the fights that those entries begin, carry on or end. They must still have NPCs' changes."""
    fights: list[FightStory] = []
    current = None
    for step, logged in enumerate(entries, 1):
        before, after = _fight_before_and_after(logged)
        fight = after or before
        if fight and (current is None or before is None):
            current = _begin(fights, step, was_under_way=before is not None)
        if current is None:
            continue
        current.last_step = step
        current.foes |= {who.id: who.name for who, _ in _foes_in(logged)}
        if fight:
            current.last_round = fight.round
        if before and not after:
            current.has_ended = True
            current.foes_down = _count_down(table, logged)
            current = None
    return fights


def _begin(fights: list[FightStory], step: int, *, was_under_way: bool) -> FightStory:
    """Adds a fight. If the first was under way already, it has been since the session began."""
    fight = FightStory(first_step=step, last_step=step, began_earlier=was_under_way)
    if was_under_way and not fights:
        fight.first_step = 0
    fights.append(fight)
    return fight


def _fight_before_and_after(logged: LogEntry) -> tuple[Fight | None, Fight | None]:
    for _, change in logged.changes:
        if isinstance(change, StateChange):
            return change.before.fight, change.after.fight
    return None, None


def _foes_in(logged: LogEntry) -> Iterator[tuple[CharacterRef, Condition]]:
    """Yields the NPCs in view whose place in the fight an entry changed, each as it left them."""
    for who, change in logged.changes:
        if not (who and who.npc and isinstance(change, ConditionChange)) or who.hidden:
            continue
        if change.before.initiative or change.after.initiative:
            yield who, change.after


def _count_down(table: Table, fight_end: LogEntry) -> int:
    conditions = {who.id: condition for who, condition in _foes_in(fight_end)}
    foes = lookup.by_ids(table, conditions)
    return sum(
        health.is_down(foe.row.sheet, conditions[sheet_id], npc=True) for sheet_id, foe in foes.items()
    )

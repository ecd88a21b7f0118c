"""Finds a session's fights. Of an NPC it tells what the tracker did: its name, and whether it was down."""

from collections.abc import Iterator, Sequence

from sqlalchemy import select

from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import ConditionChange, SheetChange, Snapshot, StateChange
from bot.records.log import CharacterRef, LogEntry
from bot.records.recaps import FightStory
from bot.rules.condition import Condition
from bot.rules.fights import health
from bot.rules.order import Fight
from bot.store.models import ChangeRow, SheetRow


def stories_of(table: Table, entries: Sequence[LogEntry]) -> list[FightStory]:
    """Returns the fights that those entries begin, carry on or end. They must still have NPCs' changes."""
    stories = []
    for steps in _steps_of_each_fight(entries):
        moves = [entries[step - 1] for step in steps]
        stories.append(_story_of(table, moves, first_step=steps[0], last_step=steps[-1]))
    if stories and stories[0].began_earlier:
        stories[0] = stories[0]._replace(first_step=0)
    if stories and not stories[-1].has_ended:
        stories[-1] = stories[-1]._replace(last_step=len(entries))
    return stories


def _steps_of_each_fight(entries: Sequence[LogEntry]) -> list[list[int]]:
    """Returns for each fight the steps that began it, moved its turn or ended it."""
    fights: list[list[int]] = []
    is_on = False
    for step, logged in enumerate(entries, 1):
        before, after = _fight_before_and_after(logged)
        if before == after:
            continue
        if before is None or not is_on:
            fights.append([])
        fights[-1].append(step)
        is_on = after is not None
    return fights


def _story_of(table: Table, moves: Sequence[LogEntry], *, first_step: int, last_step: int) -> FightStory:
    at_first, _ = _fight_before_and_after(moves[0])
    before_last, at_last = _fight_before_and_after(moves[-1])
    latest = at_last or before_last
    assert latest
    conditions = dict(foe for logged in moves for foe in _foes_in(logged))
    snapshots = _as_they_were(table, list(conditions), moves[-1].id)
    foes = [who for who in conditions if not (who.hidden or snapshots[who.id].hidden)]
    foes_down = 0
    if at_last is None:  # only the end has every foe's condition
        foes_down = sum(health.is_down(snapshots[who.id].sheet, conditions[who], npc=True) for who in foes)
    return FightStory(
        first_step=first_step,
        last_step=last_step,
        last_round=latest.round,
        began_earlier=at_first is not None,
        has_ended=at_last is None,
        foes=[who.name for who in foes],
        foes_down=foes_down,
    )


def _fight_before_and_after(logged: LogEntry) -> tuple[Fight | None, Fight | None]:
    for _, change in logged.changes:
        if isinstance(change, StateChange):
            return change.before.fight, change.after.fight
    return None, None


def _foes_in(logged: LogEntry) -> Iterator[tuple[CharacterRef, Condition]]:
    """Yields the NPCs of the fight that an entry changed, each as it left them."""
    for who, change in logged.changes:
        if not (who and who.npc and isinstance(change, ConditionChange)):
            continue
        if change.before.has_been_in_the_fight or change.after.has_been_in_the_fight:
            yield who, change.after


def _as_they_were(table: Table, npcs: Sequence[CharacterRef], entry_id: int) -> dict[int, Snapshot]:
    """Returns each NPC by id as it was at that entry, so that a later reveal or edit rewrites no recap."""
    next_change = (
        select(ChangeRow.change)
        .where(
            ChangeRow.sheet_id == SheetRow.id, ChangeRow.entry_id > entry_id, ChangeRow.is_of_type("sheet")
        )
        .order_by(ChangeRow.entry_id)
        .limit(1)
        .scalar_subquery()
    )
    statement = select(SheetRow, next_change).where(SheetRow.id.in_([who.id for who in npcs]))
    snapshots = {}
    for row, change in table.session.execute(statement):
        if isinstance(change, SheetChange) and change.before:
            snapshots[row.id] = change.before
        else:
            snapshots[row.id] = Character(row, None).snapshot
    return snapshots

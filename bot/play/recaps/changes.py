"""Sums up what a session changed. Each entry is as the players may see it.

Only the parts that an entry changed are read. The rest of a condition or a sheet may hold what was done in
secret, or in another channel.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot.play.core import lookup
from bot.play.core.table import Table
from bot.play.recaps import sheets
from bot.records.changes import Change, ConditionChange, SheetChange, StateChange
from bot.records.log import CharacterRef, LogEntry
from bot.records.recaps import CharacterStory, CounterStory, HealthStory, Moment
from bot.rules.condition import Counters, Loss
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.pools import AnyReserve, PoolReserve
from bot.rules.reserves import Reserve
from bot.rules.sheets import Sheet
from bot.text.names import fold, same_name


class _ReserveChange(NamedTuple):
    step: int
    before: AnyReserve
    after: AnyReserve


def stories_of(table: Table, entries: Sequence[LogEntry]) -> dict[int, CharacterStory]:
    """Returns by sheet id the story of each player's character that those entries involve."""
    characters: dict[int, CharacterRef] = {}
    changes: defaultdict[int, list[tuple[int, Change]]] = defaultdict(list)
    for step, logged in enumerate(entries, 1):
        for who in (logged.who, *logged.targets, *(changed.who for changed in logged.changes)):
            if who and not who.npc:
                characters[who.id] = who
        for who, change in logged.changes:
            if who:
                changes[who.id].append((step, change))
    found = lookup.by_ids(table, characters)
    stories = {}
    for sheet_id, who in characters.items():
        if not found[sheet_id].is_deleted:
            stories[sheet_id] = _story_of(who, found[sheet_id].row.sheet, changes[sheet_id])
    return stories


def shared_counters(entries: Sequence[LogEntry]) -> dict[str, CounterStory]:
    """Returns what became of each of the campaign's own counters that changed."""
    stories: dict[str, CounterStory] = {}
    for logged in entries:
        for _, change in logged.changes:
            if isinstance(change, StateChange):
                _add_counters(stories, change.before.counters, change.after.counters)
    return stories


def _story_of(who: CharacterRef, sheet: Sheet, changes: Sequence[tuple[int, Change]]) -> CharacterStory:
    story = CharacterStory(who)
    reserve_changes = []
    edits = []
    for step, change in changes:
        if isinstance(change, ConditionChange):
            reserve_changes += [_ReserveChange(step, *pair) for pair in change.changed_reserves]
            _add_counters(story.counters, change.before.counters, change.after.counters)
            if change.before.away != change.after.away:
                story.is_away = change.after.away
        elif isinstance(change, SheetChange) and change.before is None:
            story.is_new = True
        elif isinstance(change, SheetChange) and change.before and change.after:
            edits.append((change.before.sheet, change.after.sheet))
            reserve_changes += _resized_pools(step, reserve_changes, *edits[-1])
    first_and_last = _first_and_last(reserve_changes)
    story.reserves = [pair for pair in first_and_last if not sheet.refills(pair[0].name)]
    story.health = _health(sheet, [first for first, _ in first_and_last], reserve_changes)
    story.sheet = sheets.stories_of(edits)
    return story


def _resized_pools(
    step: int, so_far: Sequence[_ReserveChange], before: Sheet, after: Sheet
) -> list[_ReserveChange]:
    """Returns what an edit's new maximums do to the pools that the session has changed already."""
    old_sizes = before.pool_sizes()
    new_sizes = after.pool_sizes()
    resized = []
    for _, pool in _first_and_last(so_far):
        size = new_sizes.get(pool.name)
        if isinstance(pool, PoolReserve) and size is not None and size != old_sizes.get(pool.name):
            lost = Loss(lost=pool.lost, maximum=pool.maximum).lost_at(size)
            resized.append(_ReserveChange(step, pool, pool.replace(maximum=size, lost=lost)))
    return resized


def _first_and_last(changes: Sequence[_ReserveChange]) -> list[tuple[AnyReserve, AnyReserve]]:
    """Returns each reserve as its first change found it, and as its last left it."""
    pairs: dict[str, tuple[AnyReserve, AnyReserve]] = {}
    for _, before, after in changes:
        first, _ = pairs.get(fold(before.name), (before, after))
        pairs[fold(before.name)] = (first, after)
    return list(pairs.values())


def _health(
    sheet: Sheet, at_first: list[AnyReserve], changes: Sequence[_ReserveChange]
) -> HealthStory | None:
    """Returns a character's health after each change, or None if no change was to its health."""
    vital = fold(FIGHT_RULES[sheet.system].VITAL)
    now = {fold(reserve.name): reserve for reserve in at_first}
    has_attributes = any(isinstance(reserve, Reserve) for reserve in at_first)
    if not (has_attributes or vital in now):
        return None
    moments = [_moment(0, now, vital)]
    for step, _, after in changes:
        now[fold(after.name)] = after
        if moments[-1].step == step:  # one entry changed several reserves
            moments.pop()
        moments.append(_moment(step, now, vital))
    pool = now.get(vital)
    return HealthStory(pool if isinstance(pool, PoolReserve) else None, moments)


def _moment(step: int, reserves: Mapping[str, AnyReserve], vital: str) -> Moment:
    """Measures health by the vital pool's points, or else by all the points that attributes have lost."""
    is_bleeding = any(reserve.bleed for reserve in reserves.values())
    pool = reserves.get(vital)
    if isinstance(pool, PoolReserve):
        return Moment(step, pool.points, is_bleeding)
    lost = sum(reserve.lost for reserve in reserves.values() if isinstance(reserve, Reserve))
    return Moment(step, lost, is_bleeding)


def _add_counters(stories: dict[str, CounterStory], before: Counters, after: Counters) -> None:
    for name in before | after:
        left = after.get(name, 0)
        added = left - before.get(name, 0)
        if added:
            spelling = same_name(name, stories) or name
            gained, spent, _ = stories.get(spelling, CounterStory())
            stories[spelling] = CounterStory(gained + max(0, added), spent + max(0, -added), left)

"""A Sacrifice's choice or Luck can turn an action's miss into a hit after its dice fell, or back."""

from collections.abc import Mapping, Sequence

from sqlalchemy import func, select

from bot.errors import Refusal
from bot.play.actions import effects, using
from bot.play.core import state_write, unsettled
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.effort import actions
from bot.records.actions import ActionRoll
from bot.records.changes import ConditionChange
from bot.records.effort import EffortRoll
from bot.records.exchanges import Blow, Exchange
from bot.rules.condition import Loss
from bot.rules.fights.effort import VOID
from bot.store.models import ChangeRow, EntryRow
from bot.text.names import fold


def with_changed_rolls(
    table: Table, entry: EntryRow, roll: ActionRoll, changed: Mapping[int, EffortRoll]
) -> ActionRoll:
    """Puts in the rolls that have changed, by position, and lands or takes back what follows from each."""
    _, targets = unsettled.character_and_targets(table, entry)
    in_reach = _targets_in_reach(roll, changed, targets)
    _require_a_point(roll, changed, in_reach)
    now_working = []
    for position, changed_roll in changed.items():
        before = roll.exchanges[position]
        if before.attack:
            exchange = before.replace(attack=changed_roll)
        else:
            exchange = before.replace(defense=changed_roll)
        works = actions.works(exchange)
        if works and not before.works and position not in in_reach:
            exchange = exchange.replace(outcome="Skipped")
        else:
            exchange = exchange.replace(outcome=roll.outcome_of(works=works))
        if exchange.works and not before.works:
            now_working.append(position)
        elif before.works and not exchange.works:
            _take_back(table, entry, before, in_reach[position])
            exchange = exchange.replace(blow=None, effects=None)
        roll = roll.with_exchange(position, exchange)
    roll = using.with_amount(table, roll)
    if not entry.is_held:
        for position in now_working:
            roll = using.land(actions.RULES, table, roll, position, in_reach[position])
    return roll


def _targets_in_reach(
    roll: ActionRoll, changed: Mapping[int, EffortRoll], targets: Sequence[Character | None]
) -> dict[int, Character]:
    """Returns by position the targets that a change can still reach. One that rolled itself always is."""
    in_reach = {}
    for position in changed:
        target = targets[position]
        if target and (roll.exchanges[position].defense or not unsettled.why_not_a_target(target, roll.kind)):
            in_reach[position] = target
    return in_reach


def _require_a_point(
    roll: ActionRoll, changed: Mapping[int, EffortRoll], in_reach: Mapping[int, Character]
) -> None:
    """Refuses a cost or Luck that is taken only for targets who are down or gone."""
    for position, changed_roll in changed.items():
        if changed_roll.choice == "fail":
            return
        exchange = roll.exchanges[position]
        if changed_roll.choice is None:
            has_a_point = position in in_reach or exchange.works
        else:
            has_a_point = position in in_reach and changed_roll.is_sacrifice
        if has_a_point:
            return
    why = "That action's target is gone, so it can do nothing."
    if roll.kind == "attack":
        why = "That attack's target is down or gone, so no blow can land."
    way_out = "Tap Fail to settle it." if roll.unsettled else "Aim it at another."
    raise Refusal(f"{why} {way_out}")


def _take_back(table: Table, entry: EntryRow, exchange: Exchange, target: Character) -> None:
    """Takes back all that an exchange did to its target, in the reverse of the order in which it did it."""
    if exchange.effects:
        effects.take_back(table, exchange.effects, target)
    if exchange.blow:
        _take_blow_back(table, entry, exchange.blow, target)


def _take_blow_back(table: Table, entry: EntryRow, blow: Blow, target: Character) -> None:
    """Gives the target back the points that the blow took, and the bleed that it stopped."""
    before, after = blow.reserve
    condition = target.condition.with_counter(VOID, -blow.void)
    pool = condition.reserve_called(target.row.sheet, before.name)
    if pool:
        emptied_since = pool.critical and not blow.void
        in_the_way = _entry_in_the_way(table, entry, target, fold(pool.name), emptied_since=emptied_since)
        if in_the_way:
            raise Refusal(
                f"Luck can't take that blow back, since #{in_the_way} has healed or emptied {target.name}'s "
                f"{pool.name}. A GM can undo #{in_the_way} first."
            )
        taken = after.lost - before.lost
        bleed_stopped = before.bleed - after.bleed
        pool = pool.replace(lost=max(0, pool.lost - taken), bleed=pool.bleed or bleed_stopped)
        condition = condition.with_reserves([pool])
    state_write.set_condition(table, target, condition)


def _entry_in_the_way(
    table: Table, entry: EntryRow, target: Character, pool: str, *, emptied_since: bool
) -> int | None:
    """Returns the newest entry's number after which giving the blow's points back would give too many."""
    stands = (EntryRow.campaign_id == entry.campaign_id) & EntryRow.stands_since.is_not(None)
    follow_ups = select(func.max(EntryRow.number)).where(stands, EntryRow.refers_to == entry.number)
    # Another target's Defend or choice may have come since, and says nothing of when this blow landed.
    last_follow_up = table.session.scalar(
        follow_ups.join(ChangeRow).where(ChangeRow.sheet_id == target.row.id)
    )
    landed_in = last_follow_up or entry.number
    changes_since = (
        select(EntryRow.number, ChangeRow.change)
        .join_from(ChangeRow, EntryRow)
        .where(stands, ChangeRow.sheet_id == target.row.id, EntryRow.number > landed_in)
        .where(EntryRow.kind != "luck")
        .order_by(ChangeRow.entry_id.desc())
    )
    for number, change in table.session.execute(changes_since):
        if not isinstance(change, ConditionChange):
            continue
        lost_before = change.before.losses.get(pool, Loss()).lost
        lost_after = change.after.losses.get(pool, Loss()).lost
        overflowed = change.after.counter(VOID) > change.before.counter(VOID)
        healed = lost_after < lost_before
        hurt = lost_after > lost_before or overflowed
        if healed or (emptied_since and hurt):
            return int(number)
    return None

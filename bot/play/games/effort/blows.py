"""The blow of an Effort attack. A Sacrifice or Luck can later turn a miss into a hit, or back."""

from sqlalchemy import func, select

from bot.errors import Refusal
from bot.play.core import state_write, unsettled, weapons
from bot.play.core.character import Character
from bot.play.core.new_request import absence_of
from bot.play.core.table import Table
from bot.records.changes import ConditionChange
from bot.records.effort import EffortRoll
from bot.records.exchanges import Blow, Exchange
from bot.rules.condition import Loss
from bot.rules.fights import health
from bot.rules.fights.effort import VOID
from bot.store.models import ChangeRow, EntryRow
from bot.text.names import fold


def judge(table: Table, exchange: Exchange) -> Exchange:
    """Sets the outcome from the roll as it now stands, and rolls the weapon if that is a hit."""
    outcome = "Hit" if _hits(exchange) else "Miss"
    return weapons.roll_damage(table, exchange.replace(outcome=outcome))


def land(table: Table, exchange: Exchange, target: Character) -> Exchange:
    """Deals the damage of a hit, unless that has been done."""
    exchange = judge(table, exchange)
    if exchange.outcome == "Miss" or exchange.damage is None or exchange.blow:
        return exchange
    armor, dealt = health.through_armor(exchange.damage.total, target.numbers)
    return exchange.replace(blow=weapons.deal(table, target, dealt, reduction=armor))


def with_changed_roll(table: Table, entry: EntryRow, exchange: Exchange, roll: EffortRoll) -> Exchange:
    """Puts in the roll that a Sacrifice's choice or Luck has changed, and lands or takes back the blow."""
    if exchange.attack:
        changed = exchange.replace(attack=roll)
        if exchange.outcome == "Hit" or roll.choice == "fail":
            return changed
    else:
        changed = exchange.replace(defense=roll)
    target = _require_target(table, entry, exchange)
    if entry.is_held:
        return judge(table, changed)
    if changed.blow and not _hits(changed):
        _take_back(table, entry, changed.blow, target)
        changed = changed.replace(blow=None)
    return land(table, changed, target)


def _hits(exchange: Exchange) -> bool:
    """Says whether the attack hits. While a Sacrifice is undecided it does not, whoever rolled that."""
    roll = exchange.rolls[0]
    assert isinstance(roll, EffortRoll)
    if exchange.attack:
        return roll.succeeded
    return not roll.succeeded and not roll.undecided


def _require_target(table: Table, entry: EntryRow, exchange: Exchange) -> Character:
    """Returns the attack's target. One that rolled to defend may be down by now, and any other may not."""
    _, target = unsettled.character_and_target(table, entry)
    if target is None or (exchange.attack and (target.is_down or absence_of(target))):
        way_out = "Tap Fail to settle it." if exchange.unsettled else "Attack another."
        raise Refusal(f"That attack's target is down or gone, so no blow can land. {way_out}")
    return target


def _take_back(table: Table, entry: EntryRow, blow: Blow, target: Character) -> None:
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
    last_follow_up = table.session.scalar(
        select(func.max(EntryRow.number)).where(stands, EntryRow.refers_to == entry.number)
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

"""The blow of an Effort attack. A Sacrifice or Luck can later turn a miss into a hit, or back."""

from sqlalchemy import func, select

from bot.errors import Refusal
from bot.play.core import exchanges, log_write, unsettled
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


def outcome(exchange: Exchange) -> str:
    """A Sacrifice is a miss until it is decided."""
    roll = exchange.rolls[0]
    assert isinstance(roll, EffortRoll)
    hit = roll.succeeded if exchange.attack else not (roll.succeeded or roll.undecided)
    return "Hit" if hit else "Miss"


def land(table: Table, exchange: Exchange, target: Character) -> Exchange:
    exchange = exchanges.with_damage(table, exchange.replace(outcome=outcome(exchange)))
    if exchange.outcome == "Miss" or exchange.damage is None or exchange.blow:
        return exchange
    armor, dealt = health.through_armor(exchange.damage.total, target.numbers)
    return exchange.replace(blow=exchanges.deal(table, target, dealt, reduction=armor))


def with_roll(table: Table, entry: EntryRow, exchange: Exchange, roll: EffortRoll) -> Exchange:
    """`roll` is the exchange's own, after a Sacrifice's choice or Luck."""
    after = exchange.replace(attack=roll) if exchange.attack else exchange.replace(defense=roll)
    if exchange.attack and (exchange.outcome == "Hit" or roll.choice == "fail"):
        return after
    target = unsettled.sides_of(table, [entry]).get(entry.target_id or 0)
    if target is None or (exchange.attack and (target.down or absence_of(target))):
        way_out = "Tap Fail to settle it." if exchange.unsettled else "Attack another."
        raise Refusal(f"That attack's target is down or gone, so no blow can land. {way_out}")
    if entry.held:
        return exchanges.with_damage(table, after.replace(outcome=outcome(after)))
    if after.blow and outcome(after) == "Miss":
        _take_back(table, entry, after.blow, target)
        after = after.replace(blow=None)
    return land(table, after, target)


def _take_back(table: Table, entry: EntryRow, blow: Blow, target: Character) -> None:
    before, after = blow.reserve
    condition = target.condition.with_counter(VOID, -blow.void)
    if now := condition.reserve_called(target.row.sheet, before.name):
        if later := _in_the_way(table, entry, target, fold(now.name), emptied=now.critical and not blow.void):
            raise Refusal(
                f"Luck can't take that blow back, since #{later} has healed or emptied {target.name}'s "
                f"{now.name}. A GM can undo #{later} first."
            )
        lost = max(0, now.lost - (after.lost - before.lost))
        condition = condition.with_reserves(
            [now.replace(lost=lost, bleed=now.bleed or before.bleed - after.bleed)]
        )
    log_write.set_condition(table, target, condition)


def _in_the_way(table: Table, entry: EntryRow, target: Character, pool: str, *, emptied: bool) -> int | None:
    """The newest entry after which giving the blow's points back would give too many."""
    stands = EntryRow.campaign_id == entry.campaign_id, EntryRow.stands_since.is_not(None)
    landed = table.session.scalar(
        select(func.max(EntryRow.number)).where(*stands, EntryRow.refers_to == entry.number)
    )
    since = (
        select(EntryRow.number, ChangeRow.change)
        .join_from(ChangeRow, EntryRow)
        .where(*stands, ChangeRow.sheet_id == target.row.id, EntryRow.number > (landed or entry.number))
        .where(EntryRow.kind != "luck")
        .order_by(ChangeRow.entry_id.desc())
    )
    for number, change in table.session.execute(since):
        if isinstance(change, ConditionChange):
            was, now = (side.losses.get(pool, Loss()).lost for side in (change.before, change.after))
            overflowed = change.after.counter(VOID) > change.before.counter(VOID)
            if now < was or (emptied and (now > was or overflowed)):
                return int(number)
    return None

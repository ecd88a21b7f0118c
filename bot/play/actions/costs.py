"""Pays for an action, from its actor's pools, reserves and counters."""

from bot.errors import Refusal
from bot.play.core import state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.actions import Payment
from bot.rules.pools import PoolReserve
from bot.rules.sheets import Action
from bot.rules.sheets.actions import Cost


def require_affordable(actor: Character, name: str, action: Action) -> None:
    """Refuses an action of that name if its actor has too few points for any of its costs."""
    for cost in action.costs:
        reserve = actor.condition.reserve_called(actor.row.sheet, cost.name)
        if reserve:
            available = max(0, reserve.floor - reserve.lost)
            way_out = "An action that refills it, or a GM's /reserve heal, brings it back."
        else:
            available = actor.condition.counter(cost.name)
            way_out = f"/counter adds to it, and pool {cost.name} 10 in /sheet set would make it a pool."
        if available < cost.amount:
            raise Refusal(
                f"{actor.name} has {available:,} {cost.name}, and {name} costs {cost.amount:,}. {way_out}",
                subject=actor.name,
            )


def pay(table: Table, actor: Character, action: Action) -> tuple[Payment, ...]:
    """Takes each cost of an action that is affordable, and returns what was paid."""
    return tuple(_pay_one(table, actor, cost) for cost in action.costs)


def _pay_one(table: Table, actor: Character, cost: Cost) -> Payment:
    reserve = actor.condition.reserve_called(actor.row.sheet, cost.name)
    if reserve is None:
        state_write.set_condition(table, actor, actor.condition.with_counter(cost.name, -cost.amount))
        return Payment(name=cost.name, amount=cost.amount, left=actor.condition.counter(cost.name))
    after = reserve.damaged(cost.amount)
    state_write.set_condition(table, actor, actor.condition.with_reserves([after]))
    left = after.points if isinstance(after, PoolReserve) else None
    return Payment(name=after.name, amount=cost.amount, left=left)

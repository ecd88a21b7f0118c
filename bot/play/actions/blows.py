"""An action's damage: which pool or reserve it hurts, and taking it off."""

from bot.play.actions.game_part import Hit
from bot.play.core import state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.exchanges import Blow, Exchange
from bot.rules.fights import health
from bot.rules.fights.effort import VOID
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.sheets import Action


def reserve_hurt_by(action: Action, target: Character) -> str:
    """Returns the name of the pool or reserve that the action's damage goes to."""
    return action.damage_to or FIGHT_RULES[target.row.system].VITAL


def deal(
    table: Table, hit: Hit, dealt: int, *, reduction: int, multiplier: int = 1, bleed: int = 0
) -> Exchange:
    """Takes the damage that got through off the target, and returns the exchange with that blow."""
    target = hit.target
    sheet = target.row.sheet
    condition = target.condition
    state_write.set_condition(table, target, health.damaged(sheet, condition, hit.reserve, dealt, bleed))
    after = target.condition.reserve_called(sheet, hit.reserve.name)
    assert after
    blow = Blow(
        multiplier=multiplier,
        reduction=reduction,
        dealt=dealt,
        reserve=(hit.reserve, after),
        void=target.condition.counter(VOID) - condition.counter(VOID),
        health=target.health,
    )
    return hit.exchange.replace(blow=blow)

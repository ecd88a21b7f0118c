"""Flux in a fight: initiative, attacks and the Injury check."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.play.core import exchanges, log_read, log_write, lookup, rights, rolls, waiting
from bot.play.core.character import Character
from bot.play.core.exchanges import Planned, Sides
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.flux import chains as flux_actions
from bot.play.games.flux import powers as flux_powers
from bot.play.games.flux import rolls as flux
from bot.records.exchanges import Challenge, Exchange
from bot.records.flux import FluxPlan, FluxRoll
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.rules import flux as rules
from bot.rules.fights import flux as fight_rules
from bot.rules.order import Fight, Initiative
from bot.store.models import EntryRow

USUAL_ATTACK = "Attack"


@dataclass(frozen=True)
class AttackOptions:
    target: str = ""
    weapon: str | None = None
    against: str | None = None
    character: str | None = None
    need: int = 1
    dice: int = 0
    bonus: int = 0
    effects: str | None = None
    explode: rules.Explode | None = None
    free: bool = False
    force: bool = False


def initiative(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    return fight_rules.initiative(character.numbers, table.dice)


def initiative_request(everyone: Sequence[Character], fight: Fight, for_round: int) -> None:
    return None


def attack(table: Table, options: AttackOptions, manner: RollOptions) -> LogEntry:
    if options.force:
        table.require_gm("force a roll")
    both = exchanges.sides(table, options.character, options.target, "flux", attack=True)
    plan, planned = _plan(
        table, options, both, hidden=flux.against_is_hidden(table, options.against, both.target)
    )
    if not (options.free or options.force):
        flux_actions.require_able_to_act(both.attacker)
    flux_actions.take(table, plan, both.attacker)
    return exchanges.begin(table, manner, both, planned, _conclude)


def plan_again(table: Table, challenge: Challenge, both: Sides, manner: RollOptions) -> Planned:
    """The attacker used up its action when it attacked."""
    return _plan(table, AttackOptions(**challenge.options), both, hidden=False)[1]  # type: ignore[arg-type]


def conclude_later(table: Table, exchange: Exchange, both: Sides, entry: EntryRow) -> Exchange:
    assert isinstance(exchange.attack, FluxRoll)
    if exchange.defended:
        exchange = exchange.replace(
            attack=flux_actions.as_taken(table, exchange.attack, both.attacker, entry)
        )
    return _conclude(table, exchange, both, this_round=flux_actions.of_this_round(table, entry))


def injury_check(table: Table, entry_id: int) -> LogEntry:
    entry = log_read.clicked(table, entry_id)
    exchange, target = entry.detail, lookup.by_id(table, entry.target_id or 0)
    if not (table.is_gm or rights.owns(table, target)):
        whose = "a GM" if target.npc else "the target's player or a GM"
        raise Refusal(f"Only {whose} can roll that Injury check.")
    if entry.undone_by or not (isinstance(exchange, Exchange) and exchange.injury_due):
        raise Refusal("That hit has been undone, so no Injury check is due.")
    if exchange.injury:
        raise Refusal("That Injury check has been rolled. The attack's card shows it.")
    assert isinstance(exchange.attack, FluxRoll)
    ours = Named(name="Endurance × 2 + Reaction", value=fight_rules.injury_power(target.numbers))
    theirs = exchange.attack.plan.power
    plan = flux.plan_between(
        table, flux.Options(free=True), target, ours, theirs, hidden=exchange.attacker_npc
    )
    waiting.require_settled(table, target)
    skipped = rules.needs_no_roll(plan.check)
    result = rules.NO_ROLL_NEEDED if skipped else rules.roll(plan.check, plan.rules, table.dice)
    roll = flux_actions.rolled(plan, result, target)
    log_write.follow_up(
        table, "injury", entry, exchange.replace(injury=roll, wound=fight_rules.wound(plan.check, result))
    )
    return log_read.recall_one(table, entry)


def _plan(table: Table, options: AttackOptions, both: Sides, *, hidden: bool) -> tuple[FluxPlan, Planned]:
    attacker, target = both
    arms, weapon = exchanges.armed(both, options.weapon)
    power = flux_powers.usual(table, weapon.using or USUAL_ATTACK, attacker, option=None)
    if options.against:
        against = flux_powers.power(table, options.against, target)
    else:
        against = flux_powers.usual(table, flux.USUAL_DEFENSE, target)
    modifiers = {
        name: getattr(options, name)
        for name in ("need", "dice", "bonus", "effects", "explode", "free", "force")
    }
    plan = flux.plan_between(
        table, flux.Options(**modifiers), attacker, power, against, attacked=target, hidden=hidden
    )

    def roll() -> Exchange:
        """A sure win too, since the dice set the damage."""
        rolled = flux_actions.rolled(plan, rules.roll(plan.check, plan.rules, table.dice), attacker)
        outcome = "Hit" if rolled.success else "Miss"
        exchange = exchanges.started(both, arms, attack=rolled, outcome=outcome, chance=rolled.chance)
        return exchanges.with_damage(table, exchange)

    return plan, Planned(
        arms.name, rolls.given(options, against=against), roll, side_typed=against.name is None
    )


def _conclude(table: Table, exchange: Exchange, both: Sides, *, this_round: bool = True) -> Exchange:
    roll = exchange.attack
    assert isinstance(roll, FluxRoll)
    if this_round:
        exchange = exchange.replace(attack=flux_actions.settle(table, roll, both.attacker))
    if exchange.damage is None:
        return exchange
    damage = fight_rules.damage(exchange.damage.total, roll.plan.check, roll.result, both.target.numbers)
    blow = exchanges.deal(
        table, both.target, damage.dealt, reduction=damage.reduction, multiplier=damage.multiplier
    )
    due = blow is not None and fight_rules.injury_is_due(blow.dealt, blow.reserve[0].maximum, roll.result)
    return exchange.replace(blow=blow, injury_due=due)

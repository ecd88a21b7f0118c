"""Flux in a fight: initiative and attacks. Only the attacker rolls."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from bot.play.core import exchanges, weapons
from bot.play.core.character import Character
from bot.play.core.exchanges import PlannedExchange, Sides
from bot.play.core.rolls import NewRoll, TypedRoll, find_roller
from bot.play.core.table import Table
from bot.play.games.flux import chains, powers, rolls
from bot.play.games.game import RollCommand
from bot.records.exchanges import Arms, Exchange
from bot.records.flux import FluxAttackOptions, FluxPlan, FluxRoll
from bot.records.log import LogEntry
from bot.rules.fights import flux as fight_rules
from bot.rules.order import Initiative
from bot.store.models import EntryRow


def roll_initiative(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    return fight_rules.initiative(character.numbers, table.dice)


def resolve(table: Table, typed: TypedRoll[FluxAttackOptions]) -> NewRoll[FluxAttackOptions]:
    """Finds both characters, the weapon, and what the attack is up against."""
    options = typed.options
    if options.force:
        table.require_gm("force a roll")
    attacker, target = exchanges.find_sides(table, typed, "flux", is_attack=True)
    return typed.resolved(
        attacker,
        target,
        weapon=weapons.resolve(attacker, options.weapon),
        against=powers.resolve(table, options.against, target),
    )


def usual_roller(table: Table, options: FluxAttackOptions) -> Character:
    return find_roller(table, None, "flux")


def plan(table: Table, new_roll: NewRoll[FluxAttackOptions]) -> PlannedExchange:
    """Plans an attack from the sheets as they are now. It takes no action from the attacker."""
    arms, attack_plan = _plan_attack(table, new_roll)
    return _as_exchange(table, new_roll, arms, attack_plan)


def roll(table: Table, new_roll: NewRoll[FluxAttackOptions]) -> LogEntry:
    """Uses up the attacker's action, and makes the attack or logs it to wait for Defend."""
    options = new_roll.options
    sides = exchanges.sides_of(new_roll)
    exchanges.require_ready(table, sides, "flux", is_attack=True)
    # Decided here and not in `plan`, which a GM's Defend calls for a number that a player typed in the open.
    hidden = powers.is_hidden(table, options.against, sides.target)
    arms, attack_plan = _plan_attack(table, replace(new_roll, hidden_difficulty=hidden))
    if not (options.free or options.force):
        chains.require_able_to_act(sides.attacker)
    chains.take_action(table, attack_plan, sides.attacker)
    return exchanges.begin(table, new_roll, _as_exchange(table, new_roll, arms, attack_plan), _conclude)


ATTACK = RollCommand(resolve=resolve, usual_roller=usual_roller, plan=plan, roll=roll)


def conclude_later(table: Table, exchange: Exchange, sides: Sides, entry: EntryRow) -> Exchange:
    """Deals what follows from the dice, after Defend, Reveal or Apply."""
    assert isinstance(exchange.attack, FluxRoll)
    if exchange.defended:
        attack = chains.as_the_action_taken(table, exchange.attack, sides.attacker, entry)
        exchange = exchange.replace(attack=attack)
    if chains.is_of_this_round(table, entry):
        return _conclude(table, exchange, sides)
    return _land_hit(table, exchange, sides.target)


def _plan_attack(table: Table, new_roll: NewRoll[FluxAttackOptions]) -> tuple[Arms, FluxPlan]:
    options = new_roll.options
    attacker, target = exchanges.sides_of(new_roll)
    arms, weapon = weapons.arm(attacker, target, options.weapon)
    power = powers.level_of_attack(attacker, weapon.using)
    against = powers.level_against(table, options.against, target)
    hidden = new_roll.hidden_difficulty
    return arms, rolls.plan_between(table, options, attacker, power, against, attacked=target, hidden=hidden)


def _as_exchange(
    table: Table, new_roll: NewRoll[FluxAttackOptions], arms: Arms, attack_plan: FluxPlan
) -> PlannedExchange:
    assert attack_plan.against
    return PlannedExchange(
        options=new_roll.options.replace(weapon=arms.name),
        weapon=arms.name,
        roll_dice=partial(_roll_attack, table, exchanges.sides_of(new_roll), arms, attack_plan),
        targets_number_typed=attack_plan.against.name is None,
    )


def _roll_attack(table: Table, sides: Sides, arms: Arms, attack_plan: FluxPlan) -> Exchange:
    # A sure win is rolled too, since its dice set the damage.
    attack = rolls.roll_dice(table, attack_plan, sides.attacker, even_a_sure_win=True)
    exchange = exchanges.from_rolls(
        sides, arms, attack=attack, outcome="Hit" if attack.success else "Miss", chance=attack.chance
    )
    return weapons.roll_damage(table, exchange)


def _conclude(table: Table, exchange: Exchange, sides: Sides) -> Exchange:
    """Lets the roll end the attacker's chain, and then lands a hit."""
    assert isinstance(exchange.attack, FluxRoll)
    exchange = exchange.replace(attack=chains.settle(table, exchange.attack, sides.attacker))
    return _land_hit(table, exchange, sides.target)


def _land_hit(table: Table, exchange: Exchange, target: Character) -> Exchange:
    """Deals a hit's damage, and notes whether that calls for an Injury check."""
    attack = exchange.attack
    assert isinstance(attack, FluxRoll)
    if exchange.damage is None:
        return exchange
    damage = fight_rules.damage(exchange.damage.total, attack.plan.check, attack.result, target.numbers)
    blow = weapons.deal(table, target, damage.dealt, reduction=damage.reduction, multiplier=damage.multiplier)
    if blow is None:
        return exchange
    before, _ = blow.reserve
    injury_due = fight_rules.injury_is_due(blow.dealt, before.maximum, attack.result)
    return exchange.replace(blow=blow, injury_due=injury_due)

"""Effort's attacks. An NPC never rolls against a player's character: its target rolls to defend."""

from dataclasses import replace
from functools import partial

from bot.errors import Refusal
from bot.play.core import exchanges, weapons
from bot.play.core.character import Character
from bot.play.core.exchanges import PlannedExchange, Sides
from bot.play.core.rolls import NewRoll, TypedRoll, find_roller
from bot.play.core.table import Table
from bot.play.games.effort import blows, names, plans, requests, rolls
from bot.play.games.game import RollCommand
from bot.records.effort import EffortAsk, EffortAttackOptions, EffortOptions, EffortPlan, EffortRoll
from bot.records.exchanges import Arms, Exchange
from bot.records.log import LogEntry
from bot.rules.effort import MAX_TARGET
from bot.rules.fights import effort as fight_rules
from bot.store.models import EntryRow
from bot.text.names import value_of
from bot.text.numbers import within


def resolve(table: Table, typed: TypedRoll[EffortAttackOptions]) -> NewRoll[EffortAttackOptions]:
    """Finds both characters, the weapon, and the whole name of each stat that was typed."""
    options = typed.options
    if options.force:
        table.require_gm("force a roll")
    sides = exchanges.find_sides(table, typed, "effort", is_attack=True)
    whole_names = {"weapon": weapons.resolve(sides.attacker, options.weapon)}
    if not _target_defends(sides):
        whole_names |= names.resolve_all(options, sides.attacker)
    return typed.resolved(sides.attacker, sides.target, **whole_names)


def usual_roller(table: Table, options: EffortAttackOptions) -> Character:
    return find_roller(table, None, "effort")


def plan(table: Table, new_roll: NewRoll[EffortAttackOptions]) -> PlannedExchange:
    """Plans the one roll of an attack, which is the attacker's or else the target's defense."""
    sides = exchanges.sides_of(new_roll)
    arms, weapon = weapons.arm(sides.attacker, sides.target, new_roll.options.weapon)
    options = new_roll.options.replace(weapon=arms.name)
    defends = _target_defends(sides)
    if defends:
        planned = _plan_defense(table, new_roll, sides)
    else:
        planned = _plan_attack(table, new_roll, sides, arms, options.ability or weapon.using)
        if not planned.supernal:  # so that a Defend that comes later spends none either
            options = options.replace(supernal=False)
    return PlannedExchange(
        options=options,
        weapon=arms.name,
        roll_dice=partial(_roll_dice, table, sides, arms, planned),
        target_rolls=defends,
        targets_number_typed=options.tn is not None,
        has_picks=defends,
    )


def roll(table: Table, new_roll: NewRoll[EffortAttackOptions]) -> LogEntry:
    """Makes an attack, or logs it to wait for Defend."""
    sides = exchanges.sides_of(new_roll)
    exchanges.require_ready(table, sides, "effort", is_attack=True)
    # Decided here and not in `plan`, which a GM's Defend calls for a number that a player typed in the open.
    hidden = sides.target.npc and (new_roll.options.tn is None or table.is_gm)
    planned = plan(table, replace(new_roll, hidden_difficulty=hidden))
    return exchanges.begin(table, new_roll, planned, _conclude)


ATTACK = RollCommand(resolve=resolve, usual_roller=usual_roller, plan=plan, roll=roll)


def defense_asked(options: EffortAttackOptions, attacker: Character) -> EffortAsk:
    """Returns what an NPC's attack asks of its target."""
    tn = _target_number(options, attacker, "Strike Value")
    return EffortAsk(ability=fight_rules.DEFENDS_WITH, any_ability=True, tn=tn)


def conclude_later(table: Table, exchange: Exchange, sides: Sides, entry: EntryRow) -> Exchange:
    """Pays for any Luck and lands a hit, after Defend, Reveal or Apply."""
    if isinstance(exchange.attack, EffortRoll):
        exchange = exchange.replace(attack=rolls.settle_held(table, exchange.attack, sides.attacker, entry))
    if isinstance(exchange.defense, EffortRoll):
        exchange = exchange.replace(defense=rolls.settle_held(table, exchange.defense, sides.target, entry))
    return _conclude(table, exchange, sides)


def _conclude(table: Table, exchange: Exchange, sides: Sides) -> Exchange:
    return blows.land(table, exchange, sides.target)


def _target_defends(sides: Sides) -> bool:
    return sides.attacker.npc and not sides.target.npc


def _plan_defense(table: Table, new_roll: NewRoll[EffortAttackOptions], sides: Sides) -> EffortPlan:
    options = new_roll.options
    attacker, target = sides
    if options.ability or options.quality or options.tool or options.boost or options.supernal:
        raise Refusal(
            f"{target.name} rolls to defend, so {attacker.name} has no dice to change.",
            if_typed="Give tn instead.",
            if_tapped="Choose No boost, and the usual quality and tool.",
        )
    asked = defense_asked(options, attacker)
    return requests.plan_answer(table, asked, target, new_roll.targets_picks, hidden_difficulty=True)


def _plan_attack(
    table: Table, new_roll: NewRoll[EffortAttackOptions], sides: Sides, arms: Arms, ability: str | None
) -> EffortPlan:
    options = new_roll.options
    if not ability:
        raise Refusal(
            f"{sides.attacker.name}'s {arms.name} names no ability. "
            f"Use /sheet set, as in weapon {arms.name} {arms.damage} with Swordplay.",
            if_typed="For one attack, give the ability option.",
        )
    attack = EffortOptions(
        ability=ability,
        tn=_target_number(options, sides.target, "Defense"),
        quality=options.quality,
        tool=options.tool,
        boost=options.boost,
        pool=options.pool,
        supernal=options.supernal,
        force=options.force,
    )
    hidden = new_roll.hidden_difficulty
    return plans.plan(table, NewRoll(options=attack, character=sides.attacker, hidden_difficulty=hidden))


def _roll_dice(table: Table, sides: Sides, arms: Arms, planned: EffortPlan) -> Exchange:
    if _target_defends(sides):
        defense = rolls.roll_dice(table, planned, sides.target)
        exchange = exchanges.from_rolls(sides, arms, defense=defense, outcome="Miss", chance=defense.chance)
    else:
        attack = rolls.roll_dice(table, planned, sides.attacker)
        exchange = exchanges.from_rolls(sides, arms, attack=attack, outcome="Miss", chance=attack.chance)
    return blows.judge(table, exchange)


def _target_number(options: EffortAttackOptions, character: Character, stat: str) -> int:
    """Returns the tn option, or else that stat of the character."""
    if options.tn is not None:
        return within(options.tn, 1, MAX_TARGET, "tn")
    value = value_of(stat, character.numbers)
    if value is None:
        raise Refusal(
            f"{character.name} has no {stat}. A GM can add it with /sheet set.",
            if_typed="For one attack, give the tn option.",
        )
    return max(1, min(MAX_TARGET, value))  # a refusal here would tell an NPC's number

"""Degree in a fight: initiative, contests and attacks. In each of the last two, both sides make a test."""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.errors import Refusal
from bot.play.core import exchanges, weapons
from bot.play.core.character import Character
from bot.play.core.exchanges import PlannedExchange, Sides
from bot.play.core.rolls import NewRoll, TypedRoll, find_roller
from bot.play.core.table import Table
from bot.play.games.degree import names
from bot.play.games.degree import rolls as tests
from bot.play.games.game import RollCommand
from bot.records.degree import (
    DegreeAttackOptions,
    DegreeContestOptions,
    DegreePlan,
    DegreeRoll,
    DegreeTestOptions,
)
from bot.records.exchanges import Arms, Exchange
from bot.records.log import LogEntry
from bot.rules import degree
from bot.rules.fights import degree as fight_rules
from bot.rules.fights import health
from bot.rules.odds import degree as degree_odds
from bot.rules.order import Initiative
from bot.rules.sheets import DegreeSheet
from bot.store.models import EntryRow
from bot.text.names import expand, quoted, same_name
from bot.text.numbers import number

OpposedOptions = DegreeContestOptions | DegreeAttackOptions
Options = TypeVar("Options", bound=OpposedOptions)


def roll_initiative(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    return fight_rules.initiative(character.numbers, table.dice)


def resolve(table: Table, typed: TypedRoll[Options]) -> NewRoll[Options]:
    """Finds both characters, and what each side rolls."""
    options = typed.options
    if not options.damage:
        table.require_gm("waive damage")
    is_attack = isinstance(options, DegreeAttackOptions)
    attacker, target = exchanges.find_sides(table, typed, "degree", is_attack=is_attack)
    whole_names: dict[str, str | None] = {"reason": tests.resolve_reason(options.reason, options.modifier)}
    if isinstance(options, DegreeAttackOptions):
        whole_names["weapon"] = weapons.resolve(attacker, options.weapon)
        whole_names["skill"] = names.resolve_skill([attacker], options.skill)
    elif isinstance(options, DegreeContestOptions):
        attribute, skill = names.resolve_test([attacker], options.attribute, options.skill)
        whole_names |= {"attribute": attribute, "skill": skill}
    whole_names["against"], whole_names["against_skill"] = _resolve_targets_side(table, options, target)
    return typed.resolved(attacker, target, **whole_names)


def usual_roller(table: Table, options: OpposedOptions) -> Character:
    return find_roller(table, None, "degree")


def plan(table: Table, new_roll: NewRoll[OpposedOptions]) -> PlannedExchange:
    """Plans each side's test, from the sheets as they are now."""
    options = new_roll.options
    sides = exchanges.sides_of(new_roll)
    if isinstance(options, DegreeContestOptions):
        ours = _plan_attacker(table, options, sides.attacker, options.attribute, options.skill)
        theirs = _plan_target(table, options, sides.target, usual_attribute=ours.attribute.name)
        weapon_name = None
        roll_dice = partial(_roll_contest, table, sides, ours, theirs)
    else:
        arms, weapon = weapons.arm(sides.attacker, sides.target, options.weapon)
        attribute = weapon.using or fight_rules.ATTACKS_WITH
        ours = _plan_attacker(table, options, sides.attacker, attribute, options.skill or weapon.skill)
        theirs = _plan_target(table, options, sides.target, usual_attribute=fight_rules.DEFENDS_WITH)
        weapon_name = arms.name
        options = options.replace(weapon=arms.name)
        roll_dice = partial(_roll_attack, table, sides, arms, ours, theirs)
    targets_scores = [score for score in (theirs.attribute, theirs.skill) if score]
    return PlannedExchange(
        options=options,
        weapon=weapon_name,
        roll_dice=roll_dice,
        target_rolls=True,
        targets_number_typed=any(score.name is None for score in targets_scores),
    )


def roll(table: Table, new_roll: NewRoll[OpposedOptions]) -> LogEntry:
    """Makes a contest or an attack, or logs it to wait for Defend."""
    is_attack = isinstance(new_roll.options, DegreeAttackOptions)
    exchanges.require_ready(table, exchanges.sides_of(new_roll), "degree", is_attack=is_attack)
    return exchanges.begin(table, new_roll, plan(table, new_roll), _conclude)


CONTEST_OR_ATTACK = RollCommand(resolve=resolve, usual_roller=usual_roller, plan=plan, roll=roll)


def conclude_later(table: Table, exchange: Exchange, sides: Sides, entry: EntryRow) -> Exchange:
    """Deals what follows from the dice, after Defend, Reveal or Apply."""
    return _conclude(table, exchange, sides)


def _resolve_targets_side(
    table: Table, options: OpposedOptions, target: Character
) -> tuple[str | None, str | None]:
    """Returns the attribute and the skill that were typed for the target, each by its whole name."""
    attribute = options.against
    skill = options.against_skill
    if target.npc and not table.is_gm:  # a refusal or a prefix must not tell what is on its sheet
        sheet = target.sheet(DegreeSheet)
        if attribute:
            attribute = expand(attribute, degree.ATTRIBUTES)
            rollable = sheet.all_attributes()
            if not skill:
                rollable += sheet.skill_attributes
            _require_whole_name(attribute, rollable, target)
        if skill:
            _require_whole_name(skill, list(sheet.skills), target)
    if attribute:
        return names.resolve_test([target], attribute, skill, names.TARGETS_SIDE)
    return None, names.resolve_skill([target], skill)


def _require_whole_name(typed: str, on_its_sheet: list[str], npc: Character) -> None:
    if number(typed) is None and not same_name(typed, on_its_sheet):
        raise Refusal(f"{quoted(typed)} matches nothing of {npc.name}'s. Ask the GM which to use.")


def _plan_attacker(
    table: Table, options: OpposedOptions, attacker: Character, attribute: str, skill: str | None
) -> DegreePlan:
    test = DegreeTestOptions(
        attribute=attribute,
        skill=skill,
        modifier=options.modifier,
        reason=options.reason,
        damage=options.damage,
    )
    return tests.plan(table, NewRoll(options=test, character=attacker))


def _plan_target(
    table: Table, options: OpposedOptions, target: Character, *, usual_attribute: str | None
) -> DegreePlan:
    attribute = options.against or _require_usual_attribute(target, usual_attribute)
    test = DegreeTestOptions(attribute=attribute, skill=options.against_skill, damage=options.damage)
    return tests.plan(table, NewRoll(options=test, character=target))


def _require_usual_attribute(target: Character, attribute: str | None) -> str:
    """Returns what the target resists with when the against option is left out."""
    if_typed = "Say what it resists with in the against option."
    if attribute is None:
        raise Refusal("A number names no attribute of the target's.", if_typed=if_typed)
    if not same_name(attribute, target.sheet(DegreeSheet).all_attributes()):
        raise Refusal(
            f"{target.name} has no {attribute}.", if_typed=if_typed, if_tapped="Choose another target."
        )
    return attribute


def _roll_contest(table: Table, sides: Sides, ours: DegreePlan, theirs: DegreePlan) -> Exchange:
    attack = tests.roll_dice(table, ours)
    defense = tests.roll_dice(table, theirs)
    outcome = degree.contest(attack.result.degree, defense.result.degree)
    chance = degree_odds.win_chance(ours.total, theirs.total)
    return exchanges.from_rolls(sides, None, attack=attack, defense=defense, outcome=outcome, chance=chance)


def _roll_attack(table: Table, sides: Sides, arms: Arms, ours: DegreePlan, theirs: DegreePlan) -> Exchange:
    attack = tests.roll_dice(table, ours)
    defense = tests.roll_dice(table, theirs)
    exchange = exchanges.from_rolls(
        sides,
        arms,
        attack=attack,
        defense=defense,
        outcome="Hit" if degree.hits(attack.result.degree, defense.result.degree) else "Miss",
        chance=degree_odds.hit_chance(ours.total, theirs.total),
    )
    return weapons.roll_damage(table, exchange)


def _conclude(table: Table, exchange: Exchange, sides: Sides) -> Exchange:
    """Charges each side for its own failure, and then lands a hit."""
    assert isinstance(exchange.attack, DegreeRoll)
    assert isinstance(exchange.defense, DegreeRoll)
    exchange = exchange.replace(
        attack=tests.settle(table, exchange.attack, sides.attacker),
        defense=tests.settle(table, exchange.defense, sides.target),
    )
    if exchange.damage is None:
        return exchange
    armor, dealt = health.through_armor(exchange.damage.total, sides.target.numbers)
    blow = weapons.deal(table, sides.target, dealt, reduction=armor, bleed=fight_rules.bleed_from(dealt))
    return exchange.replace(blow=blow)

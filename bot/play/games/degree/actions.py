"""Degree in a fight: initiative, contests, and its part in an action.

The actor makes one test. In an attack or a contest, each target makes one against it.
"""

from collections.abc import Sequence
from functools import partial
from typing import TypeVar

from bot.errors import Refusal
from bot.play.actions import aiming, blows, using
from bot.play.actions.game_part import ActionRules, Adjustments, Aim, Fallen, Hit, PlannedExchange
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll, find_roller
from bot.play.core.table import Table
from bot.play.games.degree import names, unskilled
from bot.play.games.degree import rolls as tests
from bot.play.games.game import RollCommand
from bot.records.actions import ActionRoll
from bot.records.degree import (
    DegreeActionOptions,
    DegreeContestOptions,
    DegreePlan,
    DegreeRoll,
    DegreeTestOptions,
)
from bot.records.exchanges import Exchange
from bot.records.log import LogEntry
from bot.rules import degree
from bot.rules.fights import degree as fight_rules
from bot.rules.fights import health
from bot.rules.odds import degree as degree_odds
from bot.rules.order import Initiative
from bot.rules.sheets import DegreeSheet
from bot.text.names import expand, quoted, same_name, valid_note
from bot.text.numbers import number

OpposedOptions = DegreeContestOptions | DegreeActionOptions
Options = TypeVar("Options", bound=OpposedOptions)


def roll_initiative(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    return fight_rules.initiative(character.numbers, table.dice)


def resolve(table: Table, typed: TypedRoll[Options]) -> NewRoll[Options]:
    """Finds the characters of `/degree contest` or `/degree attack`, and what each side rolls."""
    options = typed.options
    if not options.damage:
        table.require_gm("waive damage")
    whole_names: dict[str, str | None] = {}
    if isinstance(options, DegreeContestOptions):
        actor = aiming.find_actor(table, typed.character, "degree")
        targets = aiming.find_targets(table, typed.target, actor, "contest")
        whole_names["attribute"], whole_names["skill"] = names.resolve_own_test(
            actor, options.attribute, options.skill
        )
    else:
        actor, whole_names["weapon"], targets = aiming.resolve_attack(table, typed, "degree")
        whole_names["skill"] = names.resolve_own_skill(actor, options.skill)
    whole_names["reason"] = tests.resolve_reason(options.reason, options.modifier)
    whole_names["against"], whole_names["against_skill"] = _resolve_targets_side(table, options, targets[0])
    return typed.resolved(actor, targets, **whole_names)


def usual_roller(table: Table, options: OpposedOptions) -> Character:
    return find_roller(table, None, "degree")


def roll(table: Table, new_roll: NewRoll[OpposedOptions]) -> LogEntry:
    """Makes a contest or uses an action, or logs it to wait for Defend."""
    with unskilled.offered(table, new_roll):
        return using.use(RULES, table, new_roll)


def _options_for(adjustments: Adjustments) -> DegreeActionOptions:
    """Returns the options of `/act`, whose note is the reason for a large modifier."""
    if adjustments.tn is not None or adjustments.boost:
        raise Refusal("The tn and boost options are Effort's. In Degree, modifier adds to the test.")
    options = DegreeActionOptions(command="degree action", modifier=adjustments.modifier)
    if abs(adjustments.modifier) <= degree.MODIFIER_WITHOUT_REASON:
        return options
    reason = valid_note(adjustments.note)
    if not reason:
        raise Refusal(
            f"A modifier beyond ±{degree.MODIFIER_WITHOUT_REASON} needs a reason. Give it as the note."
        )
    degree.check_modifier(adjustments.modifier, reason)
    return options.replace(reason=reason)


def _plan(table: Table, aim: Aim[OpposedOptions]) -> PlannedExchange:
    """Plans the actor's test and any of the target's, from the sheets as they are now."""
    ours = _plan_actor(table, aim)
    if aim.roll.kind == "other":
        return PlannedExchange(options=aim.options, roll_dice=partial(_roll_unopposed, table, ours))
    usual_attribute = ours.attribute.name
    if aim.roll.kind == "attack":
        usual_attribute = str(aim.action.against or fight_rules.DEFENDS_WITH)
    theirs = _plan_target(table, aim.options, aim.target, usual_attribute=usual_attribute)
    targets_scores = [score for score in (theirs.attribute, theirs.skill) if score]
    return PlannedExchange(
        options=aim.options,
        roll_dice=partial(_roll_opposed, table, aim.roll, ours, theirs),
        target_rolls=True,
        targets_number_typed=any(score.name is None for score in targets_scores),
    )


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


def _plan_actor(table: Table, aim: Aim[OpposedOptions]) -> DegreePlan:
    earlier = aim.roll.actors_roll
    if isinstance(earlier, DegreeRoll):
        return earlier.plan
    options = aim.options
    if isinstance(options, DegreeContestOptions):
        attribute = options.attribute
    else:
        attribute = aim.action.using or fight_rules.ATTACKS_WITH
    test = DegreeTestOptions(
        attribute=attribute,
        skill=options.skill or aim.action.skill,
        modifier=options.modifier,
        reason=options.reason,
        damage=options.damage,
        unskilled=options.unskilled,
    )
    return tests.plan(table, NewRoll(options=test, character=aim.actor))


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
            f"{target.name} has no {attribute}.",
            if_typed=if_typed,
            if_tapped="Choose another target.",
            option="against",
        )
    return attribute


def _roll_unopposed(table: Table, ours: DegreePlan, earlier: DegreeRoll | None) -> Exchange:
    test = earlier or tests.roll_dice(table, ours)
    return Exchange(attack=test, outcome="Success" if test.success else "Failure", chance=test.chance)


def _roll_opposed(
    table: Table, action: ActionRoll, ours: DegreePlan, theirs: DegreePlan, earlier: DegreeRoll | None
) -> Exchange:
    attack = earlier or tests.roll_dice(table, ours)
    defense = tests.roll_dice(table, theirs)
    exchange = Exchange(attack=attack, defense=defense)
    degrees = (attack.result.degree, defense.result.degree)
    if action.kind == "contest":
        chance = degree_odds.win_chance(ours.total, theirs.total)
        return exchange.replace(outcome=degree.contest(*degrees), chance=chance)
    chance = degree_odds.hit_chance(ours.total, theirs.total)
    return exchange.replace(outcome=action.outcome_of(works=degree.hits(*degrees)), chance=chance)


def _charge(table: Table, fallen: Fallen) -> ActionRoll:
    """Charges the actor for a failure, once, and each target for its own."""
    action = fallen.roll
    if isinstance(action.actors_roll, DegreeRoll) and fallen.is_first:
        settled = tests.settle(table, action.actors_roll, fallen.sides.actor)
        action = action.with_attacks(lambda attack: settled)
    for position, defense, target in fallen.defenses():
        assert isinstance(defense, DegreeRoll)
        exchange = action.exchanges[position].replace(defense=tests.settle(table, defense, target))
        action = action.with_exchange(position, exchange)
    return action


def _deal(table: Table, hit: Hit) -> Exchange:
    armor, dealt = health.through_armor(hit.rolled, hit.target.numbers)
    return blows.deal(table, hit, dealt, reduction=armor, bleed=fight_rules.bleed_from(dealt))


RULES = ActionRules(options_for=_options_for, plan=_plan, charge=_charge, deal=_deal)
CONTEST_OR_ACTION = RollCommand(
    resolve=resolve, usual_roller=usual_roller, plan=partial(using.plan_new, RULES), roll=roll
)

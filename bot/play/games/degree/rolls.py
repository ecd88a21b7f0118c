"""A Degree test: an attribute and a skill, with 2d6 − 2d6."""

from bot.play.core import rolls, state_write
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll
from bot.play.core.table import Table
from bot.play.games.degree import names, unskilled
from bot.play.games.game import RollCommand
from bot.records.degree import DegreePlan, DegreeRoll, DegreeTestOptions, unskilled_penalty
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.records.views import Forecast
from bot.rules import degree
from bot.rules.condition import WHOLE
from bot.rules.degree import SCALE
from bot.rules.odds import degree as degree_odds
from bot.rules.sheets import DegreeSheet
from bot.store.models import EntryRow
from bot.text.names import same_name, valid_note
from bot.text.numbers import number, number_within


def resolve(table: Table, typed: TypedRoll[DegreeTestOptions]) -> NewRoll[DegreeTestOptions]:
    """Finds the character, the attribute and the skill that were typed."""
    options = typed.options
    if typed.character:
        character: Character | None = rolls.find_roller(table, typed.character, "degree")
    else:
        character = usual_roller(table, options)
    if character and not options.damage:
        table.require_gm("waive damage")
    reason = resolve_reason(options.reason, options.modifier)
    if character:
        attribute, skill = names.resolve_own_test(character, options.attribute, options.skill)
    else:
        attribute, skill = names.resolve_test([], options.attribute, options.skill)
    return typed.resolved(character, reason=reason, attribute=attribute, skill=skill)


def usual_roller(table: Table, options: DegreeTestOptions) -> Character | None:
    """Returns the caller's usual character, or None for a test on plain numbers."""
    for score in (options.attribute, options.skill):
        if score and number(score) is None:
            return rolls.find_roller(table, None, "degree")
    return None


def plan(table: Table, new_roll: NewRoll[DegreeTestOptions]) -> DegreePlan:
    """Reads the test's numbers from the sheet as it is now."""
    options = new_roll.options
    character = new_roll.character
    reason = valid_note(options.reason, "reason")
    degree.check_modifier(options.modifier, reason)
    condition = character.condition if character else WHOLE
    return DegreePlan(
        rules=table.state.rules,
        npc=character is not None and character.npc,
        hidden_difficulty=new_roll.hidden_difficulty,
        attribute=_attribute_score(character, options.attribute),
        skill=_skill_score(table, character, options),
        modifier=options.modifier,
        reason=reason,
        waived=not options.damage,
        lacks=options.skill if _is_unskilled(character, options) else None,
        statuses=condition.status_modifiers(),
    )


def roll(table: Table, new_roll: NewRoll[DegreeTestOptions]) -> LogEntry:
    """Makes a test, and charges its character for a failure unless that must wait for Reveal or Apply."""
    with unskilled.offered(table, new_roll):
        planned = plan(table, new_roll)
    rolls.require_ready_to_roll(table, new_roll)
    test = roll_dice(table, planned).replace(options=new_roll.options)
    if new_roll.character and not new_roll.is_held:
        test = settle(table, test, new_roll.character)
    return rolls.record(table, new_roll, test)


TEST = RollCommand(resolve=resolve, usual_roller=usual_roller, plan=plan, roll=roll)


def odds(table: Table, typed: TypedRoll[DegreeTestOptions]) -> Forecast[DegreePlan]:
    """Returns the chances of a test, without rolling."""
    new_roll = resolve(table, typed)
    planned = plan(table, new_roll)
    return rolls.forecast(table, new_roll, planned, degree_odds.odds(planned.total))


def roll_dice(table: Table, planned: DegreePlan) -> DegreeRoll:
    """Lets the dice of a planned test fall. It changes nothing."""
    result = degree.roll(planned.total, table.dice)
    return DegreeRoll(plan=planned, result=result, chance=degree_odds.odds(planned.total).success)


def settle(table: Table, test: DegreeRoll, character: Character) -> DegreeRoll:
    """Takes what a failure costs from the tested reserve, and returns the test with that reserve."""
    attribute = test.plan.attribute.name
    if attribute is None:
        return test
    before = character.condition.reserve(character.sheet(DegreeSheet), attribute)
    after = before
    if not test.plan.waived:
        after = before.after_test(test.result.degree, test.plan.rules)
    state_write.set_condition(table, character, character.condition.with_reserves([after]))
    return test.replace(reserve=(before, after))


def settle_held(table: Table, test: DegreeRoll, character: Character, entry: EntryRow) -> DegreeRoll:
    """Settles a secret or blind test, at Reveal or Apply."""
    return settle(table, test, character)


def resolve_reason(typed: str | None, modifier: int) -> str | None:
    """Returns the reason tidied. Refuses a large modifier that has none."""
    reason = valid_note(typed, "reason")
    degree.check_modifier(modifier, reason)
    return reason or None


def _attribute_score(character: Character | None, attribute: str) -> Named:
    """Returns the attribute's score as it stands now, which is lower once its reserve has drained."""
    if character is None or number(attribute) is not None:
        return Named(value=number_within(attribute, -SCALE, SCALE, "An attribute"))
    sheet = character.sheet(DegreeSheet)
    reserve = character.condition.reserve(sheet, rolls.on_sheet(character, attribute, sheet.all_attributes()))
    return Named(name=reserve.attribute, value=reserve.score)


def _skill_score(table: Table, character: Character | None, options: DegreeTestOptions) -> Named | None:
    """Returns what the skill adds, or None if the test goes without one."""
    if not options.skill:
        return None
    if _is_unskilled(character, options):
        penalty = unskilled_penalty(table.state.rules)
        return Named(name=options.skill, value=penalty) if penalty else None
    if character is None or number(options.skill) is not None:
        return Named(value=number_within(options.skill, -SCALE, SCALE, "A skill"))
    skills = character.sheet(DegreeSheet).skills
    name = same_name(options.skill, skills)
    if name is None:
        raise unskilled.LacksSkill(table, character, options.skill, skills)
    return Named(name=name, value=skills[name])


def _is_unskilled(character: Character | None, options: DegreeTestOptions) -> bool:
    """Says whether the test may go without its skill, and the sheet still lacks that."""
    if character is None or not (options.unskilled and options.skill):
        return False
    return names.is_lacking(character, options.skill)

"""Degree tests, from what was typed to the log."""

from dataclasses import dataclass

from bot.play.core import log_write, new_request, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.records.degree import DegreeAsk, DegreePlan, DegreeRoll
from bot.records.log import LogEntry
from bot.records.rolls import Lack, Named
from bot.records.views import Forecast, Tally
from bot.rules import degree
from bot.rules.condition import WHOLE
from bot.rules.degree import SCALE
from bot.rules.odds import degree as degree_odds
from bot.rules.sheets import DegreeSheet
from bot.store.models import EntryRow
from bot.text.names import pick, valid_note
from bot.text.numbers import number, number_within


@dataclass(frozen=True)
class Options:
    attribute: str
    skill: str | None = None
    modifier: int = 0
    reason: str | None = None
    damage: bool = True
    character: str | None = None


def test(table: Table, options: Options, manner: RollOptions) -> LogEntry:
    return _roll(table, options, manner, _roller(table, options))


def odds(table: Table, options: Options, manner: RollOptions) -> Forecast[DegreePlan]:
    character = _roller(table, options)
    plan = plan_of(table, options, manner, character)
    return rolls.forecast(table, plan, manner, character, odds=degree_odds.odds(plan.total))


def ask(table: Table, call: new_request.RequestOptions, options: Options) -> Tally:
    characters = new_request.called(table, call, DegreeSheet)
    sheets = [character.sheet(DegreeSheet) for character in characters]
    reason = valid_note(options.reason, "reason")
    degree.check_modifier(options.modifier, reason)
    attributes = [name for sheet in sheets for name in sheet.all_attributes()]
    skills = [name for sheet in sheets for name in sheet.skills]
    asked = DegreeAsk(
        attribute=_asked(options.attribute, attributes, "attribute"),
        skill=_asked(options.skill, skills, "skill") if options.skill else None,
        modifier=options.modifier,
        reason=reason,
        damage=options.damage,
    )
    return new_request.post(table, call, characters, asked)


def answer(table: Table, asked: DegreeAsk, manner: RollOptions, character: Character) -> LogEntry:
    sheet = character.sheet(DegreeSheet)
    if number(asked.attribute) is None:
        rolls.require_named(character, asked.attribute, sheet.all_attributes())
    lack = asked.lack(sheet, table.state.rules)
    options = Options(
        asked.attribute, None if lack else asked.skill, asked.modifier, asked.reason, asked.damage
    )
    return _roll(table, options, manner, character, lack)


def settle(table: Table, roll: DegreeRoll, character: Character) -> DegreeRoll:
    """A failure costs the tested reserve."""
    if not (attribute := roll.plan.attribute.name):
        return roll
    before = character.condition.reserve(character.sheet(DegreeSheet), attribute)
    after = before if roll.plan.waived else before.after_test(roll.result.degree, roll.plan.rules)
    log_write.set_condition(table, character, character.condition.with_reserves([after]))
    return roll.replace(reserve=(before, after))


def settle_held(table: Table, roll: DegreeRoll, character: Character, entry: EntryRow) -> DegreeRoll:
    return settle(table, roll, character)


def attribute_of(character: Character, typed: str) -> str:
    names = character.sheet(DegreeSheet).all_attributes()
    return pick(typed, names, f"attribute on {character.name}'s sheet", "/sheet set adds one.")


def rolled(table: Table, plan: DegreePlan) -> DegreeRoll:
    result = degree.roll(plan.total, table.dice)
    return DegreeRoll(plan=plan, result=result, chance=degree_odds.odds(plan.total).success)


def _roller(table: Table, options: Options) -> Character | None:
    named = any(typed and number(typed) is None for typed in (options.attribute, options.skill))
    character = rolls.roller(table, options.character, "degree") if options.character or named else None
    if character and not options.damage:
        table.require_gm("waive damage")
    return character


def plan_of(table: Table, options: Options, manner: RollOptions, character: Character | None) -> DegreePlan:
    reason = valid_note(options.reason, "reason")
    degree.check_modifier(options.modifier, reason)
    if character:
        character.sheet(DegreeSheet)
    return DegreePlan(
        rules=table.state.rules,
        npc=bool(character and character.npc),
        hidden_difficulty=manner.hidden_difficulty,
        attribute=_attribute(options.attribute, character),
        skill=_skill(options.skill, character) if options.skill else None,
        modifier=options.modifier,
        reason=reason,
        waived=not options.damage,
        statuses=(character.condition if character else WHOLE).status_modifiers(),
    )


def _attribute(typed: str, character: Character | None) -> Named:
    if character is None or number(typed) is not None:
        return Named(value=number_within(typed, -SCALE, SCALE, "An attribute"))
    reserve = character.condition.reserve(character.sheet(DegreeSheet), attribute_of(character, typed))
    return Named(name=reserve.attribute, value=reserve.score)


def _skill(typed: str, character: Character | None) -> Named:
    if character is None or number(typed) is not None:
        return Named(value=number_within(typed, -SCALE, SCALE, "A skill"))
    skills = character.sheet(DegreeSheet).skills
    name = pick(
        typed, skills, f"skill on {character.name}'s sheet", "/sheet set adds one; a number works too."
    )
    return Named(name=name, value=skills[name])


def _asked(typed: str, names: list[str], what: str) -> str:
    if number(typed) is None:
        return pick(typed, dict.fromkeys(names), f"{what} on their sheets")
    return str(number_within(typed, -SCALE, SCALE, f"The {what}"))


def _roll(
    table: Table, options: Options, manner: RollOptions, character: Character | None, lack: Lack | None = None
) -> LogEntry:
    plan = plan_of(table, options, manner, character)
    if lack:
        plan = plan.replace(
            lacks=lack.name, skill=Named(name=lack.name, value=lack.penalty) if lack.penalty else None
        )
    rolls.check_options(table, manner, character)
    roll = rolled(table, plan)
    if character and not rolls.is_held(manner, character):
        roll = settle(table, roll, character)
    return rolls.record(table, roll, manner, character)

"""Effort rolls, Supernal tags and the Sacrifice, from what was typed to the log."""

from dataclasses import dataclass

from bot.errors import Refusal
from bot.play.core import log_read, log_write, lookup, new_request, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.records.effort import Choice, EffortAsk, EffortPlan, EffortRoll
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.records.views import Forecast, Tally
from bot.rules import effort
from bot.rules.odds import effort as effort_odds
from bot.rules.sheets import EffortSheet
from bot.rules.sheets.effort import Ability
from bot.store.models import Entry
from bot.text.names import UnknownName, pick, quoted, same_name, slip_for, valid_name
from bot.text.numbers import counted, number, within

_NO_SHEET = EffortSheet()


@dataclass(frozen=True)
class Options:
    tn: int
    ability: str | None = None
    category: str | None = None
    talent: str | None = None
    training: str | None = None
    quality: str | None = None
    tool: str | None = None
    supernal: bool | None = None
    force: bool = False
    character: str | None = None
    unknown: bool = False  # the ability is named in full and is not on the sheet, so no prefix may match


def roll(table: Table, options: Options, manner: RollOptions) -> LogEntry:
    return _roll(table, options, manner, _roller(table, options))


def odds(table: Table, options: Options, manner: RollOptions) -> Forecast[EffortPlan]:
    character = _roller(table, options)
    plan = _plan(table, options, manner, character)
    chances = effort_odds.odds(plan.attempt, plan.own_talent, plan.rules)
    return rolls.forecast(table, plan, manner, character, odds=chances)


def ask(table: Table, call: new_request.RequestOptions, ability: str, tn: int, category: str | None) -> Tally:
    characters = new_request.called(table, call, EffortSheet)
    sheets = [character.sheet(EffortSheet) for character in characters]
    everyone = EffortSheet(
        talents={name: sides for sheet in sheets for name, sides in sheet.talents.items()},
        abilities={name: known for sheet in sheets for name, known in sheet.abilities.items()},
    )
    category = _category(category, everyone)
    name, _ = _ability(ability, category, everyone, "their sheets")
    asked = EffortAsk(ability=name, tn=within(tn, 1, effort.MAX_TARGET, "tn"), category=category)
    return new_request.post(table, call, characters, asked)


def answer(table: Table, asked: EffortAsk, manner: RollOptions, character: Character) -> LogEntry:
    sheet = character.sheet(EffortSheet)
    if known := same_name(asked.ability, sheet.abilities):
        return _roll(table, Options(asked.tn, known), manner, character)
    if asked.category is None:
        raise Refusal(
            f"{character.name}'s sheet has no {asked.ability}. Add it with /sheet set, "
            "or have the GM ask again with a category, for an untrained attempt.",
            subject=character.name,
        )
    rolls.require_named(character, asked.category, sheet.categories())
    return _roll(table, Options(asked.tn, asked.ability, asked.category, unknown=True), manner, character)


def settle_blind(table: Table, roll: EffortRoll, character: Character, entry: Entry) -> EffortRoll:
    """Nothing to apply: a tag is spent when the roll is made, which gives no result away."""
    return roll


def add_tags(table: Table, count: int, typed: str | None) -> LogEntry:
    character = lookup.find(table, typed, "effort")
    rights.require_control(table, character, "change its tags")
    character.sheet(EffortSheet)
    rights.require_unlocked_here(table, character)
    held = character.condition.tags
    if table.scene.rules.mode == "basic" and count > 0:
        raise _not_in_basic("Supernal tags")
    if not count or not 0 <= held + count <= effort.MAX_TAGS:
        raise Refusal(
            f"{character.name} holds {counted(held, 'Supernal tag')}. Give a count, other than 0, "
            f"that leaves from 0 to {effort.MAX_TAGS}."
        )
    log_write.join(table, character)
    log_write.set_condition(table, character, character.condition.but(tags=held + count))
    return log_write.log(table, "tag", character)


def choose(table: Table, entry_id: int, choice: Choice) -> LogEntry:
    """Decides a Sacrifice, and returns its roll."""
    entry = log_read.clicked(table, entry_id)
    character = lookup.by_id(table, entry.sheet_id) if entry.sheet_id else None
    its_player = rights.owns(table, character) if character else entry.actor_id == table.caller.user_id
    if not (its_player or table.is_gm):
        raise Refusal("That Sacrifice is for the character's player, or a GM, to decide.")
    logged, rolled = log_read.recall_one(table, entry), entry.detail
    if logged.waiting or not isinstance(rolled, EffortRoll):
        raise Refusal("A blind roll's consequences wait for a GM's Reveal.")
    if entry.undone_by:
        raise Refusal(f"That roll was undone in #{entry.undone_by}, so there is nothing to decide.")
    if not rolled.undecided:
        decided = "Fail" if rolled.choice == "fail" else "Succeed at a cost"
        raise Refusal(f"That Sacrifice is already decided: {decided}.")
    log_write.follow_up(table, "choice", entry, rolled.but(choice=choice))
    return log_read.recall_one(table, entry)


def _roller(table: Table, options: Options) -> Character | None:
    named = any(typed and number(typed) is None for typed in (options.quality, options.tool))
    if options.character or options.ability or named:
        return rolls.roller(table, options.character, "effort")
    return lookup.usual(table, "effort") if options.category and table.in_server else None


def _plan(table: Table, options: Options, manner: RollOptions, character: Character | None) -> EffortPlan:
    sheet = character.sheet(EffortSheet) if character else _NO_SHEET
    where = f"{character.name}'s sheet" if character else "a sheet"
    basic = table.scene.rules.mode == "basic"
    if basic and (options.quality or options.tool or options.supernal):
        raise _not_in_basic("qualities, tools or Supernal tags")
    if options.force and table.in_server:
        table.require_gm("force a roll")

    category = _category(options.category, sheet)
    name, ability = options.ability, None
    if name and not options.unknown:
        name, ability = _ability(name, category, sheet, where)
        if not (ability or options.training) and (meant := slip_for(name, sheet.abilities)):
            raise Refusal(
                f"There is no ability called {quoted(name)} on {where}. Did you mean {meant}? "
                "For an untrained attempt, add training:untrained."
            )
    category = ability.category if ability else category
    training = _training(options, category, ability)
    own_talent = effort.read_talent(options.talent) if options.talent else sheet.talent(category or "")
    usual_quality, usual_tool = (ability.quality, ability.tool) if ability and not basic else (None, None)
    quality = _modifier(options.quality, usual_quality, sheet.qualities, f"quality on {where}")
    tool = _modifier(options.tool, usual_tool, sheet.tools, f"tool on {where}")
    supernal = not basic and _uses_tag(options.supernal, character)
    return EffortPlan(
        rules=table.scene.rules,
        npc=bool(character and character.npc),
        hidden_difficulty=manner.hidden_difficulty,
        forced=options.force and table.in_server,
        attempt=effort.Attempt(
            tn=within(options.tn, 1, effort.MAX_TARGET, "tn"),
            talent=effort.SUPERNAL_TALENT if supernal else own_talent,
            training=training,
            quality=quality.value if quality else 0,
            tool=tool.value if tool else 0,
        ),
        ability=name,
        category=category,
        quality=quality,
        tool=tool,
        own_talent=own_talent,
    )


def _category(typed: str | None, sheet: EffortSheet) -> str | None:
    return pick(effort.read_category(typed), sheet.categories(), "category") if typed else None


def _ability(typed: str, category: str | None, sheet: EffortSheet, where: str) -> tuple[str, Ability | None]:
    """An unknown name is rolled untrained only if a category is given, so that a typo is refused."""
    exact = same_name(typed, sheet.abilities)
    if exact and category not in (None, sheet.abilities[exact].category):
        raise Refusal(f"{exact} is {sheet.abilities[exact].category} on {where}. Leave the category out.")
    fitting = [name for name, ability in sheet.abilities.items() if category in (None, ability.category)]
    try:
        name = pick(
            typed, fitting, f"ability on {where}", "For an untrained attempt, add the category option."
        )
    except UnknownName:
        if category is None:
            raise
        return valid_name(typed), None
    return name, sheet.abilities[name]


def _training(options: Options, category: str | None, ability: Ability | None) -> int:
    if not (options.training or ability or category):
        raise Refusal(
            "Say what is rolled: an ability from a sheet, or plain dice such as talent:d8 training:2d6."
        )
    usual = ability.training if ability else effort.UNTRAINED
    training = effort.read_training(options.training) if options.training else usual
    if training == effort.UNTRAINED and category in effort.NEEDS_TRAINING and not options.force:
        raise Refusal(
            f"{category} abilities can't be tried untrained. A GM can allow it by rolling with force."
        )
    return training


def _modifier(typed: str | None, usual: str | None, known: dict[str, int], what: str) -> Named | None:
    if typed and (value := number(typed)) is not None:
        within(value, -effort.MAX_MODIFIER, effort.MAX_MODIFIER, "A quality or tool")
        return Named(value=value) if value else None
    name = pick(typed, known, what, "A number works too.") if typed else usual
    return Named(name=name, value=known[name]) if name else None


def _uses_tag(wanted: bool | None, character: Character | None) -> bool:
    if character is None:
        return bool(wanted)
    if wanted and not character.condition.tags:
        raise Refusal(
            f"{character.name} holds no Supernal tag. /effort tag adds one.", subject=character.name
        )
    return wanted is not False and character.condition.tags > 0


def _not_in_basic(what: str) -> Refusal:
    return Refusal(f"This campaign plays basic Effort, which has no {what}. A GM can change /campaign rules.")


def _roll(table: Table, options: Options, manner: RollOptions, character: Character | None) -> LogEntry:
    plan = _plan(table, options, manner, character)
    rolls.check_options(table, manner)
    rolled = EffortRoll(
        plan=plan, result=effort.roll(plan.attempt, table.dice), chance=effort_odds.chance(plan.attempt)
    )
    if character and plan.supernal:  # even on a blind roll: spending it says nothing of the result
        rolled = rolled.but(tags_left=character.condition.tags - 1)
        log_write.set_condition(table, character, character.condition.but(tags=rolled.tags_left))
    return rolls.record(table, rolled, manner, character)

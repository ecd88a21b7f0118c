"""Effort rolls, saves and Supernal tags, from what was typed to the log."""

from dataclasses import replace

from bot.errors import Refusal
from bot.play.core import fighters, log_write, lookup, new_request, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.effort.plans import Options, ability_of, category_of, not_in_basic, plan_of
from bot.records.effort import EffortAsk, EffortPlan, EffortRoll, InitiativeFor
from bot.records.log import LogEntry
from bot.records.repeats import Given
from bot.records.views import Forecast, Tally
from bot.rules import effort
from bot.rules.fights import effort as fight_rules
from bot.rules.odds import effort as effort_odds
from bot.rules.order import Initiative
from bot.rules.sheets import EffortSheet
from bot.store.models import EntryRow
from bot.text.names import fold, quoted, same_name, slip_for
from bot.text.numbers import counted, number, within

SAVE = "Save"
UNTRAINED_CATEGORY = "Skills"


def roll(table: Table, options: Options, manner: RollOptions) -> LogEntry:
    """A save too."""
    character = _roller(table, options)
    plan = plan_of(table, options, manner, character)
    shown = ["tn", "ability", "boost", "pool", "save", "force", "unknown"]
    if character and plan.ability in character.sheet(EffortSheet).abilities:
        shown.append("category")
    given = rolls.given(options, *shown, category=plan.category, quality=plan.quality, tool=plan.tool)
    return _record(table, plan, manner, character, given)


def save(table: Table, options: Options, manner: RollOptions) -> LogEntry:
    return roll(table, replace(options, save=True), manner)


def odds(table: Table, options: Options, manner: RollOptions) -> Forecast[EffortPlan]:
    character = _roller(table, options)
    plan = plan_of(table, options, manner, character)
    chances = effort_odds.odds(plan.attempt, plan.own_talent, plan.rules)
    return rolls.forecast(table, plan, manner, character, odds=chances)


def ask(
    table: Table,
    call: new_request.RequestOptions,
    ability: str,
    tn: int,
    category: str | None,
    force: bool = False,
) -> Tally:
    characters = new_request.called(table, call, EffortSheet)
    sheets = [character.sheet(EffortSheet) for character in characters]
    everyone = EffortSheet(
        talents={name: sides for sheet in sheets for name, sides in sheet.talents.items()},
        abilities={name: known for sheet in sheets for name, known in sheet.abilities.items()},
    )
    tn, category = within(tn, 1, effort.MAX_TARGET, "tn"), category_of(category, everyone)
    if fold(ability) == fold(SAVE) and not (category or same_name(SAVE, everyone.abilities)):
        return new_request.post(table, call, characters, EffortAsk(ability=SAVE, tn=tn, save=True))
    name, known = ability_of(ability, category, everyone, "their sheets", trained=True)
    if not (known or force) and (meant := slip_for(name, everyone.abilities)):
        raise Refusal(
            f"There is no ability called {quoted(name)} on their sheets. Did you mean {meant}? "
            "To have everyone try it untrained, set force to True."
        )
    return new_request.post(
        table, call, characters, EffortAsk(ability=name, tn=tn, category=category, force=force)
    )


def answer(table: Table, asked: EffortAsk, manner: RollOptions, character: Character) -> LogEntry:
    plan = plan_for(table, asked, manner, character)
    if asked.initiative and not waits_for_initiative(table, asked.initiative, character):
        raise Refusal(
            f"{character.name} has no initiative to roll now. /fight show has the order.",
            subject=character.name,
        )
    return _record(table, plan.replace(initiative=asked.initiative), manner, character)


def plan_for(table: Table, asked: EffortAsk, manner: RollOptions, character: Character) -> EffortPlan:
    """It spends a tag or a point only if that was picked."""
    sheet, options = character.sheet(EffortSheet), Options(asked.tn, supernal=False, force=asked.force)
    if asked.save:
        options = replace(options, save=True)
    elif known := same_name(asked.ability, sheet.abilities):
        options = replace(options, ability=known)
    elif asked.any_ability:
        options = _likeliest(table, options, character)
    elif asked.category:
        rolls.require_named(character, asked.category, sheet.categories())
        options = replace(options, ability=asked.ability, category=asked.category, unknown=True)
    else:
        raise Refusal(
            f"{character.name}'s sheet has no {asked.ability}. Add it with /sheet set, "
            "or have the GM ask again with a category, for an untrained attempt.",
            subject=character.name,
        )
    return plan_of(table, replace(options, **manner.picked), manner, character)


def rolled(table: Table, plan: EffortPlan, character: Character | None) -> EffortRoll:
    """A tag or a boost is spent at once, even on a secret or blind roll: that says nothing of the result."""
    result = effort.roll(plan.attempt, table.dice)
    roll = EffortRoll(plan=plan, result=result, chance=effort_odds.chance(plan.attempt))
    if character is None:
        return roll
    if plan.supernal:
        roll = roll.replace(tags_left=character.condition.tags - 1)
        log_write.set_condition(table, character, character.condition.replace(tags=roll.tags_left))
    if plan.pool:
        roll = pay(table, roll, character, plan.pool, plan.boost)
    luck = character.condition.reserve_called(character.row.sheet, fight_rules.LUCK)
    may_spend = luck is not None and luck.points > 0 and plan.rules.mode == "advanced"
    return roll.replace(luck_helps=may_spend and effort.with_luck(plan.attempt, result) is not None)


def pay(table: Table, roll: EffortRoll, character: Character, pool: str, points: int) -> EffortRoll:
    before = character.condition.reserve_called(character.row.sheet, pool)
    assert before
    after = before.damaged(points)
    log_write.set_condition(table, character, character.condition.with_reserves([after]))
    return roll.replace(paid=(*(paid for paid in roll.paid if paid.name != after.name), after))


def place_in_order(table: Table, roll: EffortRoll, character: Character) -> None:
    """A roll for initiative puts its character before or after the opponents, in the round that it is for."""
    if (fight := table.state.fight) and (counts_in := roll.plan.initiative):
        field = "initiative" if fight.round >= counts_in.round else "next_initiative"
        initiative = fight_rules.initiative(succeeded=roll.succeeded).replace(for_round=counts_in.round)
        log_write.set_condition(table, character, character.condition.replace(**{field: initiative}))


def settle_held(table: Table, roll: EffortRoll, character: Character, entry: EntryRow) -> EffortRoll:
    """Pays for any Luck that was spent on it. A tag or a boost was paid when it was rolled."""
    if not roll.luck_owed:
        return roll
    roll = roll.replace(luck_owed=False)
    if character.condition.reserve_called(character.row.sheet, fight_rules.LUCK) is None:
        return roll
    return pay(table, roll, character, fight_rules.LUCK, 1)


def add_tags(table: Table, count: int, typed: str | None) -> LogEntry:
    character = lookup.find(table, typed, "effort")
    rights.require_may_change(table, character, "change its tags")
    character.sheet(EffortSheet)
    rights.require_unlocked_here(table, character)
    held = character.condition.tags
    if table.state.rules.mode == "basic" and count > 0:
        raise not_in_basic("Supernal tags")
    if not count or not 0 <= held + count <= effort.MAX_TAGS:
        raise Refusal(
            f"{character.name} holds {counted(held, 'Supernal tag')}. Give a count, other than 0, "
            f"that leaves from 0 to {effort.MAX_TAGS}."
        )
    log_write.join(table, character)
    log_write.set_condition(table, character, character.condition.replace(tags=held + count))
    return log_write.log(table, "tag", character)


def _roller(table: Table, options: Options) -> Character | None:
    if options.force and table.in_server:
        table.require_gm("force a roll")
    named = any(typed and number(typed) is None for typed in (options.quality, options.tool))
    if options.character or options.ability or options.pool or named:
        return rolls.roller(table, options.character, "effort")
    return lookup.usual(table, "effort") if (options.category or options.save) and table.in_server else None


def _likeliest(table: Table, options: Options, character: Character) -> Options:
    """With the ability that has the best chance, or untrained if the sheet has none that may be tried."""
    abilities = character.sheet(EffortSheet).abilities
    each = [
        replace(options, ability=name)
        for name, ability in abilities.items()
        if ability.training != effort.UNTRAINED
    ]
    return max(
        each,
        key=lambda one: effort_odds.chance(plan_of(table, one, RollOptions(), character).attempt),
        default=replace(options, category=UNTRAINED_CATEGORY),
    )


def waits_for_initiative(table: Table, counts_in: InitiativeFor, character: Character) -> bool:
    initiative = _initiative(table, counts_in, character)
    return initiative is not None and initiative.value is None


def stands_on_initiative(table: Table, counts_in: InitiativeFor, character: Character) -> bool:
    """Its place still comes from that roll: not from a later one, or from a GM."""
    initiative = _initiative(table, counts_in, character)
    return initiative is not None and initiative.for_round == counts_in.round


def _initiative(table: Table, counts_in: InitiativeFor, character: Character) -> Initiative | None:
    fight, condition = table.state.fight, character.condition
    if not (fight and fight.started_in == counts_in.fight and fighters.is_member(table, character)):
        return None
    return condition.initiative if fight.round >= counts_in.round else condition.next_initiative


def _record(
    table: Table,
    plan: EffortPlan,
    manner: RollOptions,
    character: Character | None,
    given: Given | None = None,
) -> LogEntry:
    rolls.check_options(table, manner, character)
    roll = rolled(table, plan, character).replace(options=given)
    if character:
        place_in_order(table, roll, character)
    return rolls.record(table, roll, manner, character)

"""An Effort roll or save: three dice against a target number."""

from bot.play.core import lookup, rolls, state_write
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll
from bot.play.core.table import Table
from bot.play.games.effort import initiative, names
from bot.play.games.effort.plans import plan
from bot.play.games.game import RollCommand
from bot.records.effort import EffortOptions, EffortPlan, EffortRoll
from bot.records.log import LogEntry
from bot.records.views import Forecast
from bot.rules import effort
from bot.rules.fights.effort import LUCK
from bot.rules.odds import effort as effort_odds
from bot.store.models import EntryRow
from bot.text.numbers import number


def resolve(table: Table, typed: TypedRoll[EffortOptions]) -> NewRoll[EffortOptions]:
    """Finds the character, and the whole name of each of its stats that was typed."""
    options = typed.options
    if options.force and table.in_server:
        table.require_gm("force a roll")
    if typed.character:
        character: Character | None = rolls.find_roller(table, typed.character, "effort")
    else:
        character = usual_roller(table, options)
    return typed.resolved(character, (), **names.resolve_all(options, character))


def usual_roller(table: Table, options: EffortOptions) -> Character | None:
    """Returns the caller's usual character. Only a roll that names a stat must have one."""
    names_a_modifier = any(option and number(option) is None for option in (options.quality, options.tool))
    if options.ability or options.pool or names_a_modifier:
        return rolls.find_roller(table, None, "effort")
    if table.in_server and (options.category or options.is_save):
        return lookup.usual(table, "effort")
    return None


def roll(table: Table, new_roll: NewRoll[EffortOptions]) -> LogEntry:
    """Makes a roll or a save. One for initiative also gives its character a place in the order."""
    character = new_roll.character
    planned = plan(table, new_roll)
    if character and planned.initiative:
        initiative.require_waiting(table, planned.initiative, character)
    rolls.require_ready_to_roll(table, new_roll)
    rolled = roll_dice(table, planned, character).replace(options=_as_rolled(new_roll, planned))
    if character:
        initiative.place_in_order(table, rolled, character)
    return rolls.record(table, new_roll, rolled)


ROLL_OR_SAVE = RollCommand(resolve=resolve, usual_roller=usual_roller, plan=plan, roll=roll)


def odds(table: Table, typed: TypedRoll[EffortOptions]) -> Forecast[EffortPlan]:
    """Returns the chance of each outcome, without rolling."""
    new_roll = resolve(table, typed)
    planned = plan(table, new_roll)
    chances = effort_odds.odds(planned.attempt, planned.own_talent, planned.rules)
    return rolls.forecast(table, new_roll, planned, chances)


def roll_dice(table: Table, planned: EffortPlan, character: Character | None) -> EffortRoll:
    """Lets the dice of a planned roll fall, and takes its tag and its boost from the character.

    Those are spent at once, even on a secret or blind roll, since that says nothing of the result.
    """
    result = effort.roll(planned.attempt, table.dice)
    rolled = EffortRoll(plan=planned, result=result, chance=effort_odds.chance(planned.attempt))
    if character is None:
        return rolled
    if planned.supernal:
        tags_left = character.condition.tags - 1
        state_write.set_condition(table, character, character.condition.replace(tags=tags_left))
        rolled = rolled.replace(tags_left=tags_left)
    if planned.pool:
        rolled = pay(table, rolled, character, planned.pool, planned.boost)
    return rolled.replace(luck_helps=_would_luck_help(rolled, character))


def scored_again(rolled: EffortRoll, planned: EffortPlan, character: Character) -> EffortRoll:
    """Returns dice that have fallen already, with any Luck and choice, as they meet another target number."""
    again = rolled.replace(
        plan=planned,
        result=effort.score_again(planned.attempt, rolled.result),
        chance=effort_odds.chance(planned.attempt),
    )
    return again.replace(luck_helps=_would_luck_help(again, character))


def pay(table: Table, rolled: EffortRoll, character: Character, pool: str, points: int) -> EffortRoll:
    """Takes points from one of the character's pools, and returns the roll with that pool as it now is."""
    before = character.condition.reserve_called(character.row.sheet, pool)
    assert before
    after = before.damaged(points)
    state_write.set_condition(table, character, character.condition.with_reserves([after]))
    other_pools = [paid for paid in rolled.paid if paid.name != after.name]
    return rolled.replace(paid=(*other_pools, after))


def settle_held(table: Table, rolled: EffortRoll, character: Character, entry: EntryRow) -> EffortRoll:
    """Pays for any Luck that was spent on a secret roll. A tag or a boost was paid when it was rolled."""
    return pay_luck_owed(table, rolled, character)


def pay_luck_owed(table: Table, rolled: EffortRoll, character: Character) -> EffortRoll:
    """Takes the point of Luck that was spent on a roll while it was held, if one was."""
    if not rolled.luck_owed:
        return rolled
    rolled = rolled.replace(luck_owed=False)
    if character.condition.reserve_called(character.row.sheet, LUCK) is None:
        return rolled
    return pay(table, rolled, character, LUCK, 1)


def _as_rolled(new_roll: NewRoll[EffortOptions], planned: EffortPlan) -> EffortOptions:
    """Returns the options to store. They say which pool paid, and if no tag was spent."""
    options = new_roll.options.replace(pool=planned.pool)
    if planned.ability in names.sheet_of(new_roll.character).abilities:
        options = options.replace(category=None)  # or it would be tried untrained once it left the sheet
    if not (planned.supernal or planned.save):
        options = options.replace(supernal=False)
    return options


def _would_luck_help(rolled: EffortRoll, character: Character) -> bool:
    """Says whether the character has Luck to spend, and that would raise the outcome."""
    luck = character.condition.reserve_called(character.row.sheet, LUCK)
    if luck is None or luck.points <= 0 or rolled.plan.rules.mode == "basic":
        return False
    return effort.with_luck(rolled.plan.attempt, rolled.result) is not None

"""A Flux check, and a contest of one Power Level against another."""

from bot import limits
from bot.errors import Refusal
from bot.play.core import lookup, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll
from bot.play.core.table import Table
from bot.play.games.flux import chains, powers
from bot.play.games.flux.effects import read_effects
from bot.play.games.game import RollCommand
from bot.records.flux import FluxActionOptions, FluxOptions, FluxPlan, FluxRoll
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.records.views import Forecast
from bot.rules import flux
from bot.rules.condition import WHOLE
from bot.rules.fights import flux as fight_rules
from bot.rules.odds import flux as flux_odds
from bot.store.models import EntryRow
from bot.text.names import fold
from bot.text.numbers import within

MAX_NEED = 100
MAX_BONUS = 100


def resolve(table: Table, typed: TypedRoll[FluxOptions]) -> NewRoll[FluxOptions]:
    """Finds the characters and the Power Levels that were typed."""
    options = typed.options
    character, target = _find_sides(table, typed)
    for side in (character, target):
        if side:
            side.require_system("flux")
    _require_both_sides_or_neither(options, target)
    return typed.resolved(
        character,
        [target] if target else [],
        power=powers.resolve(table, options.power, character),
        against=powers.resolve(table, options.against, target),
    )


def usual_roller(table: Table, options: FluxOptions) -> Character | None:
    """Returns the caller's usual character. Only a roll that names a stat must have one."""
    if options.power and powers.names_a_stat(options.power):
        return rolls.find_roller(table, None, "flux")
    if table.in_server:
        return lookup.usual(table, "flux")
    return None


def plan(table: Table, new_roll: NewRoll[FluxOptions]) -> FluxPlan:
    """Plans a check or a contest, from the sheets as they are now."""
    options = new_roll.options
    character = new_roll.character
    target = new_roll.target
    _require_both_sides_or_neither(options, target)
    power = against = None
    if options.power is not None:
        power = powers.level_of(table, options.power, character)
        against = powers.level_against(table, options.against, target)
    hidden = new_roll.hidden_difficulty or powers.is_hidden(table, options.against, target)
    return plan_between(table, options, character, power, against, hidden=hidden)


def roll(table: Table, new_roll: NewRoll[FluxOptions]) -> LogEntry:
    """Makes a check or a contest. In combat it uses up an action, and its result can end the chain."""
    character = new_roll.character
    options = new_roll.options
    planned = plan(table, new_roll)
    rolls.require_ready_to_roll(table, new_roll)
    if character and planned.action:
        chains.take_action(table, character, forced=planned.forced)
    if planned.against:  # the usual one is written in, so that Again is up against the same stat
        options = options.replace(against=planned.against.as_option)
    rolled = roll_dice(table, planned, character, even_a_sure_win=options.roll).replace(options=options)
    if character and not new_roll.is_held:
        rolled = chains.settle(table, rolled, character, ends_chain=rolled.ends_chain)
    return rolls.record(table, new_roll, rolled)


CHECK_OR_CONTEST = RollCommand(resolve=resolve, usual_roller=usual_roller, plan=plan, roll=roll)


def odds(table: Table, typed: TypedRoll[FluxOptions]) -> Forecast[FluxPlan]:
    """Returns the chances of a check or a contest, without rolling."""
    _, target = _find_sides(table, typed)
    against = typed.options.against
    reads_the_npc = not against or powers.names_a_stat(against)
    if target and target.npc and reads_the_npc and not table.is_gm:
        raise Refusal("Odds against an NPC would give its numbers away. Try a guess in the against option.")
    new_roll = resolve(table, typed)
    planned = plan(table, new_roll)
    return rolls.forecast(table, new_roll, planned, flux_odds.odds(planned.check, planned.rules))


def settle_held(table: Table, rolled: FluxRoll, character: Character, entry: EntryRow) -> FluxRoll:
    """Lets a secret or blind roll end its character's chain, if that chain's round is still on."""
    if chains.is_of_this_round(table, entry):
        return chains.settle(table, rolled, character, ends_chain=rolled.ends_chain)
    return rolled.replace(chain=None)


def plan_between(
    table: Table,
    options: FluxOptions | FluxActionOptions,
    character: Character | None,
    power: Named | None,
    against: Named | None,
    *,
    hidden: bool,
    attacked: Character | None = None,
) -> FluxPlan:
    """Plans a roll whose Power Levels are known already. `hidden` keeps the other side's from players."""
    rules = table.state.rules
    condition = character.condition if character else WHOLE
    effects = read_effects(options.effects) | set(condition.effects)
    in_combat = chains.is_in_combat(table, character)
    statuses = fight_rules.status_successes(condition, attack=attacked is not None)
    extra_dice = 0
    if attacked:
        extra_dice = fight_rules.dice_against(attacked.condition)
    tier_gap = 0
    if power and against:
        tier_gap = flux.tier(power.value) - flux.tier(against.value)
    check = flux.Check(
        terms=flux.terms(tier_gap, within(options.need, 0, MAX_NEED, "need"), rules),
        faces=flux.faces(effects, rules),
        explode=options.explode or flux.explosions(effects, rules, combat=in_combat),
        dice=within(options.dice, -limits.DICE, limits.DICE, "dice") + extra_dice,
        bonus=within(options.bonus, -MAX_BONUS, MAX_BONUS, "bonus") + sum(statuses.values()),
    )
    if hidden and against:
        # As if the tiers added all that they can, or trying the dice option would show how many they do.
        most = check.terms.replace(bonus_dice=flux.MAX_OVERWHELMING_DICE)
        flux.check_pool(check.replace(terms=most))
    flux.check_pool(check)
    return FluxPlan(
        rules=rules,
        npc=character is not None and character.npc,
        hidden_difficulty=hidden,
        forced=options.force and table.in_server,
        statuses=statuses,
        check=check,
        power=power,
        against=against,
        action=character is not None and in_combat and not options.free,
        free=options.free,
        stunned_target=extra_dice != 0,
    )


def roll_dice(
    table: Table, planned: FluxPlan, character: Character | None, *, even_a_sure_win: bool
) -> FluxRoll:
    """Lets the dice of a planned roll fall, and notes which of its character's actions it is."""
    if flux.needs_no_roll(planned.check) and not even_a_sure_win:
        result = flux.NO_ROLL_NEEDED
    else:
        result = flux.roll(planned.check, planned.rules, table.dice)
    rolled = FluxRoll(plan=planned, result=result, chance=flux_odds.chance(planned.check))
    if character and planned.action and character.condition.chain.actions:
        return rolled.replace(chain=character.condition.chain, cas=chains.actions_allowed(character))
    return rolled


def _find_sides(table: Table, typed: TypedRoll[FluxOptions]) -> tuple[Character | None, Character | None]:
    """Returns the character and the target of a slash command, which may have neither."""
    if typed.options.force and table.in_server:
        table.require_gm("force a roll")
    if typed.character:
        character: Character | None = rolls.find_roller(table, typed.character, "flux")
    else:
        character = usual_roller(table, typed.options)
    if not fold(typed.target or ""):  # a blank name would find the caller's own sheet
        return character, None
    target = lookup.find(table, typed.target, "flux")
    rights.require_present(table, target)
    return character, target


def _require_both_sides_or_neither(options: FluxOptions, target: Character | None) -> None:
    has_other_side = target is not None or bool(options.against)
    if options.power is None and has_other_side:
        raise Refusal("A contest needs your side too. Add the power option.")
    if options.power is not None and not has_other_side:
        raise Refusal("A contest needs another side. Give a target, or a number in the against option.")

"""Flux checks and contests, from what was typed to the log."""

import re
from dataclasses import dataclass

from bot import limits
from bot.errors import Refusal
from bot.play.core import log_write, lookup, new_request, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.flux import chains as flux_actions
from bot.play.games.flux import powers as flux_powers
from bot.records.flux import FluxAsk, FluxPlan, FluxRoll
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.records.views import Forecast, Tally
from bot.rules import flux
from bot.rules.condition import MAX_ROUNDS, WHOLE
from bot.rules.fights import flux as fight_rules
from bot.rules.odds import flux as flux_odds
from bot.rules.sheets import FluxSheet
from bot.store.models import EntryRow
from bot.text.names import fold, pick
from bot.text.numbers import within

MAX_NEED = 100
MAX_BONUS = 100
USUAL_DEFENSE = "Defense"


@dataclass(frozen=True)
class Options:
    """A check, or a contest when `power` is given."""

    character: str | None = None
    power: str | None = None
    target: str | None = None
    against: str | None = None
    need: int = 1
    dice: int = 0
    bonus: int = 0
    effects: str | None = None
    explode: flux.Explode | None = None
    roll: bool = False
    force: bool = False
    free: bool = False


def check(table: Table, options: Options, manner: RollOptions) -> LogEntry:
    return _roll(table, options, manner, *_sides(table, options))


def odds(table: Table, options: Options, manner: RollOptions) -> Forecast[FluxPlan]:
    character, target = _sides(table, options)
    if against_is_hidden(table, options.against, target) and not table.is_gm:
        raise Refusal("Odds against an NPC would give its numbers away. Try a guess in the against option.")
    plan = plan_of(table, options, manner, character, target)
    return rolls.forecast(table, plan, manner, character, target, flux_odds.odds(plan.check, plan.rules))


def ask(
    table: Table,
    call: new_request.RequestOptions,
    need: int,
    power: str | None,
    against: str | None,
    action: bool = False,
    force: bool = False,
) -> Tally:
    characters = new_request.called(table, call, FluxSheet)
    within(need, 0, MAX_NEED, "need")
    if power is None and against is None:
        return new_request.post(table, call, characters, FluxAsk(need=need, action=action, force=force))
    if power is None or against is None:
        raise Refusal("A contest needs both power and against. For a plain check, give only need.")
    power = flux_powers.asked_of(characters, power)
    asked = FluxAsk(
        need=need, power=power, against=flux_powers.constant(against, "against"), action=action, force=force
    )
    return new_request.post(table, call, characters, asked)


def answer(table: Table, asked: FluxAsk, manner: RollOptions, character: Character) -> LogEntry:
    if asked.power:
        flux_powers.require_asked(character, asked.power)
    against = None if asked.against is None else str(asked.against)
    free = not asked.action and flux_actions.in_combat(table, character)
    options = Options(power=asked.power, against=against, need=asked.need, force=asked.force, free=free)
    return _roll(table, options, manner, character, None)


def settle_held(table: Table, roll: FluxRoll, character: Character, entry: EntryRow) -> FluxRoll:
    return (
        flux_actions.settle(table, roll, character)
        if flux_actions.of_this_round(table, entry)
        else roll.replace(chain=None)
    )


def set_effect(
    table: Table, effect: flux.Effect, typed: str | None, rounds: int | None, remove: bool
) -> LogEntry:
    character = lookup.find(table, typed, "flux")
    rights.require_may_change(table, character, "give it an effect")
    character.sheet(FluxSheet)
    effects, title = dict(character.condition.effects), effect.title()
    if remove:
        table.require_gm("remove an effect")
        if effect not in effects:
            raise Refusal(f"{character.name} is not {title}. /sheet show lists its effects.")
        del effects[effect]
    else:
        if rounds is not None:
            within(rounds, 1, MAX_ROUNDS, "rounds")
        if effect in effects and effects[effect] == rounds:
            raise Refusal(f"{character.name} is already {title} for that long.")
        if effect in effects and rounds is not None and rounds < (effects[effect] or MAX_ROUNDS + 1):
            table.require_gm("shorten an effect")
        effects[effect] = rounds
    log_write.join(table, character)
    log_write.set_condition(table, character, character.condition.replace(effects=effects))
    return log_write.log(table, "effect", character)


def read_effects(text: str | None) -> set[flux.Effect]:
    titles = {effect.title(): effect for effect in flux.EFFECTS}
    words = [word for word in re.split(r"[\s,;+]+", text or "") if word.casefold() not in ("", "and")]
    return {titles[pick(word, titles, "effect")] for word in words}


def _sides(table: Table, options: Options) -> tuple[Character | None, Character | None]:
    if options.force and table.in_server:
        table.require_gm("force a roll")
    character = target = None
    if options.character or (options.power and flux_powers.names_a_stat(options.power)):
        character = rolls.roller(table, options.character, "flux")
    elif table.in_server:
        character = lookup.usual(table, "flux")
    if options.target and fold(options.target):  # a blank name would find the caller's own sheet
        target = lookup.find(table, options.target, "flux")
        rights.require_present(table, target)
    return character, target


def plan_of(
    table: Table, options: Options, manner: RollOptions, character: Character | None, target: Character | None
) -> FluxPlan:
    if character:
        character.sheet(FluxSheet)
    power, against = _contest(table, options, character, target)
    hidden = manner.hidden_difficulty or against_is_hidden(table, options.against, target)
    return plan_between(table, options, character, power, against, hidden=hidden)


def plan_between(
    table: Table,
    options: Options,
    character: Character | None,
    power: Named | None,
    against: Named | None,
    attacked: Character | None = None,
    *,
    hidden: bool,
) -> FluxPlan:
    """Plans a roll whose Power Levels are known already. `hidden` keeps the other side's from players."""
    rules, effects = table.state.rules, read_effects(options.effects)
    condition = character.condition if character else WHOLE
    combat = flux_actions.in_combat(table, character)
    statuses = fight_rules.status_successes(condition, attack=attacked is not None)
    extra_dice = fight_rules.dice_against(attacked.condition) if attacked else 0
    effects |= set(condition.effects)
    gap = flux.tier(power.value) - flux.tier(against.value) if power and against else 0
    planned = flux.Check(
        terms=flux.terms(gap, within(options.need, 0, MAX_NEED, "need"), rules),
        faces=flux.faces(effects, rules),
        explode=options.explode or flux.explosions(effects, rules, combat=combat),
        dice=within(options.dice, -limits.DICE, limits.DICE, "dice") + extra_dice,
        bonus=within(options.bonus, -MAX_BONUS, MAX_BONUS, "bonus") + sum(statuses.values()),
    )
    if hidden and against:
        # As if the tiers added all that they can, or trying the dice option would show how many they do.
        most = planned.terms.replace(bonus_dice=flux.MAX_OVERWHELMING_DICE)
        flux.check_pool(planned.replace(terms=most))
    flux.check_pool(planned)
    return FluxPlan(
        rules=rules,
        npc=bool(character and character.npc),
        hidden_difficulty=hidden,
        forced=options.force and table.in_server,
        statuses=statuses,
        check=planned,
        power=power,
        against=against,
        action=character is not None and combat and not options.free,
        free=options.free,
        stunned_target=bool(extra_dice),
    )


def _contest(
    table: Table, options: Options, character: Character | None, target: Character | None
) -> tuple[Named | None, Named | None]:
    if options.power is None:
        if target or options.against:
            raise Refusal("A contest needs your side too. Add the power option.")
        return None, None
    if target:
        target.sheet(FluxSheet)
    elif options.against is None:
        raise Refusal("A contest needs another side. Give a target, or a number in the against option.")
    power = flux_powers.power(table, options.power, character)
    if target and not options.against:
        return power, flux_powers.usual(table, USUAL_DEFENSE, target)
    return power, flux_powers.power(table, options.against or "", target)


def against_is_hidden(table: Table, against: str | None, target: Character | None) -> bool:
    """An NPC's side is, unless a player typed its number."""
    typed_by_player = against and not (table.is_gm or flux_powers.names_a_stat(against))
    return bool(target and target.npc and not typed_by_player)


def _roll(
    table: Table, options: Options, manner: RollOptions, character: Character | None, target: Character | None
) -> LogEntry:
    plan = plan_of(table, options, manner, character, target)
    rolls.check_options(table, manner, character)
    if character:
        flux_actions.take(table, plan, character)
    skipped = flux.needs_no_roll(plan.check) and not options.roll
    result = flux.NO_ROLL_NEEDED if skipped else flux.roll(plan.check, plan.rules, table.dice)
    roll = flux_actions.rolled(plan, result, character)
    if not manner.request:
        roll = roll.replace(options=rolls.given(options, "power", "against", "free", "force"))
    if character and not rolls.is_held(manner, character, target):
        roll = flux_actions.settle(table, roll, character)
    return rolls.record(table, roll, manner, character, target)

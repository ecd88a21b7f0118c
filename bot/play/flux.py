"""Flux checks and contests, from what was typed to the log."""

import re
from dataclasses import dataclass

from sqlalchemy import exists, select

from bot import limits
from bot.errors import Refusal
from bot.play import flux_powers
from bot.play.core import log_write, lookup, new_request, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.records.flux import FluxAsk, FluxPlan, FluxRoll
from bot.records.log import LogEntry
from bot.records.rolls import Named
from bot.records.views import Forecast, Tally
from bot.rules import flux
from bot.rules.odds import flux as flux_odds
from bot.rules.sheets import FluxSheet
from bot.store.models import Entry
from bot.text.names import fold, pick
from bot.text.numbers import counted, within

MAX_NEED = 100
MAX_BONUS = 100
MAX_ROUNDS = 1_000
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


def check(table: Table, options: Options, manner: RollOptions) -> LogEntry:
    return _roll(table, options, manner, *_sides(table, options))


def odds(table: Table, options: Options, manner: RollOptions) -> Forecast[FluxPlan]:
    character, target = _sides(table, options)
    if _against_is_hidden(table, options, target) and not table.is_gm:
        raise Refusal("Odds against an NPC would give its numbers away. Try a guess in the against option.")
    plan = _plan(table, options, manner, character, target)
    return rolls.forecast(table, plan, manner, character, target, flux_odds.odds(plan.check, plan.rules))


def ask(
    table: Table, call: new_request.RequestOptions, need: int, power: str | None, against: str | None
) -> Tally:
    characters = new_request.called(table, call, FluxSheet)
    within(need, 0, MAX_NEED, "need")
    if power is None and against is None:
        return new_request.post(table, call, characters, FluxAsk(need=need))
    if power is None or against is None:
        raise Refusal("A contest needs both power and against. For a plain check, give only need.")
    power = flux_powers.asked_of(characters, power)
    asked = FluxAsk(need=need, power=power, against=flux_powers.constant(against, "against"))
    return new_request.post(table, call, characters, asked)


def answer(table: Table, asked: FluxAsk, manner: RollOptions, character: Character) -> LogEntry:
    if asked.power:
        flux_powers.require_asked(character, asked.power)
    against = None if asked.against is None else str(asked.against)
    return _roll(table, Options(power=asked.power, against=against, need=asked.need), manner, character, None)


def settle(table: Table, roll: FluxRoll, character: Character) -> FluxRoll:
    """In combat, the roll is one action of the character's chain."""
    if not table.scene.combat:
        return roll
    chain = flux.after_action(character.condition.chain, roll.plan.check, roll.result, roll.plan.rules)
    log_write.set_condition(table, character, character.condition.but(chain=chain))
    return roll.but(chain=chain, cas=character.sheet(FluxSheet).cas())


def settle_blind(table: Table, roll: FluxRoll, character: Character, entry: Entry) -> FluxRoll:
    return settle(table, roll, character) if _of_this_round(table, entry) else roll


def set_effect(
    table: Table, effect: flux.Effect, typed: str | None, rounds: int | None, remove: bool
) -> LogEntry:
    character = lookup.find(table, typed, "flux")
    rights.require_control(table, character, "give it an effect")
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
    log_write.set_condition(table, character, character.condition.but(effects=effects))
    return log_write.log(table, "effect", character)


def read_effects(text: str | None) -> set[flux.Effect]:
    titles = {effect.title(): effect for effect in flux.EFFECTS}
    words = [word for word in re.split(r"[\s,;+]+", text or "") if word.casefold() not in ("", "and")]
    return {titles[pick(word, titles, "effect")] for word in words}


def _sides(table: Table, options: Options) -> tuple[Character | None, Character | None]:
    character = target = None
    if options.character or (options.power and flux_powers.names_a_stat(options.power)):
        character = rolls.roller(table, options.character, "flux")
    elif table.in_server:
        character = lookup.usual(table, "flux")
    if options.target and fold(options.target):  # a blank name would find the caller's own sheet
        target = lookup.find(table, options.target, "flux")
        rights.require_present(table, target)
    return character, target


def _plan(
    table: Table, options: Options, manner: RollOptions, character: Character | None, target: Character | None
) -> FluxPlan:
    scene, effects = table.scene, read_effects(options.effects)
    if options.force and table.in_server:
        table.require_gm("force a roll")
    if character:
        character.sheet(FluxSheet)
        effects |= set(character.condition.effects)
    power, against = _contest(table, options, character, target)
    gap = flux.tier(power.value) - flux.tier(against.value) if power and against else 0
    planned = flux.Check(
        terms=flux.terms(gap, within(options.need, 0, MAX_NEED, "need"), scene.rules),
        faces=flux.faces(effects, scene.rules),
        explode=options.explode or flux.explosions(effects, scene.rules, combat=scene.combat),
        dice=within(options.dice, -limits.DICE, limits.DICE, "dice"),
        bonus=within(options.bonus, -MAX_BONUS, MAX_BONUS, "bonus"),
    )
    flux.check_pool(planned)
    return FluxPlan(
        rules=scene.rules,
        npc=bool(character and character.npc),
        hidden_difficulty=manner.hidden_difficulty or _against_is_hidden(table, options, target),
        forced=options.force and table.in_server,
        check=planned,
        power=power,
        against=against,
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


def _against_is_hidden(table: Table, options: Options, target: Character | None) -> bool:
    """An NPC's side is, unless a player typed its number."""
    typed_by_player = options.against and not (table.is_gm or flux_powers.names_a_stat(options.against))
    return bool(target and target.npc and not typed_by_player)


def _roll(
    table: Table, options: Options, manner: RollOptions, character: Character | None, target: Character | None
) -> LogEntry:
    plan = _plan(table, options, manner, character, target)
    rolls.check_options(table, manner)
    if character and table.scene.combat and not options.force:
        _require_an_action(character)
    skipped = flux.needs_no_roll(plan.check) and not options.roll
    result = flux.NO_ROLL_NEEDED if skipped else flux.roll(plan.check, plan.rules, table.dice)
    roll = FluxRoll(plan=plan, result=result, chance=flux_odds.chance(plan.check))
    if character and manner.visibility != "blind":
        roll = settle(table, roll, character)
    return rolls.record(table, roll, manner, character, target)


def _require_an_action(character: Character) -> None:
    chain, cas = character.condition.chain, character.sheet(FluxSheet).cas()
    way_out = "Wait for /turn next, or ask a GM to roll it with force."
    if chain.ended:
        raise Refusal(
            f"{character.name}'s chain has ended this round: an action scored no success. {way_out}",
            subject=character.name,
        )
    if chain.actions >= cas:
        raise Refusal(
            f"{character.name} has used {counted(cas, 'action')} this round (CAS {cas}). {way_out}",
            subject=character.name,
        )


def _of_this_round(table: Table, entry: Entry) -> bool:
    """Chains start afresh with each turn, and when combat starts or ends."""
    combat_since = exists().where(
        Entry.campaign_id == entry.campaign_id,
        Entry.number > entry.number,
        Entry.kind == "combat",
        Entry.undone_by.is_(None),
    )
    return entry.turn == table.scene.turn and not table.session.scalar(select(combat_since))

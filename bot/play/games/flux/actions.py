"""Flux in a fight: initiative, and its part in an action. Only the actor rolls, once for each target."""

from collections.abc import Sequence
from functools import partial

from bot.errors import Refusal
from bot.play.actions import aiming, blows, using
from bot.play.actions.game_part import ActionRules, Adjustments, Aim, Fallen, Hit, PlannedExchange
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll, find_roller
from bot.play.core.table import Table
from bot.play.games.flux import chains, powers, rolls
from bot.play.games.game import RollCommand
from bot.records.actions import ActionRoll
from bot.records.exchanges import Exchange
from bot.records.flux import FluxActionOptions, FluxPlan, FluxRoll
from bot.records.rolls import Named
from bot.rules.fights import flux as fight_rules
from bot.rules.order import Initiative
from bot.text.numbers import number


def roll_initiative(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    return fight_rules.initiative(character.numbers, table.dice)


def resolve(table: Table, typed: TypedRoll[FluxActionOptions]) -> NewRoll[FluxActionOptions]:
    """Finds the characters and the weapon of `/flux attack`, and what it is up against."""
    options = typed.options
    if options.force:
        table.require_gm("force a roll")
    attacker, weapon, targets = aiming.resolve_attack(table, typed, "flux")
    against = powers.resolve(table, options.against, targets[0])
    return typed.resolved(attacker, targets, weapon=weapon, against=against)


def usual_roller(table: Table, options: FluxActionOptions) -> Character:
    return find_roller(table, None, "flux")


def _options_for(adjustments: Adjustments) -> FluxActionOptions:
    if adjustments.tn is not None or adjustments.boost:
        raise Refusal("The tn and boost options are Effort's. In Flux, modifier adds successes.")
    return FluxActionOptions(command="flux action", bonus=adjustments.modifier)


def _take_action(table: Table, options: FluxActionOptions, actor: Character) -> None:
    """Uses up one action, however many targets it has."""
    if options.free:
        return
    if not options.force:
        chains.require_able_to_act(actor)
    if chains.is_in_combat(table, actor):
        chains.take_action(table, actor, forced=options.force)


def _plan(table: Table, aim: Aim[FluxActionOptions]) -> PlannedExchange:
    options = aim.options
    is_typed = options.against is not None and number(options.against) is not None
    hidden = aim.is_number_hidden(is_typed=is_typed)
    if options.against and not is_typed:  # a stat of the target's, whatever the action itself is against
        hidden = aim.target.npc
    contest = rolls.plan_between(
        table,
        options,
        aim.actor,
        powers.level_of_attack(aim.actor, aim.action.using),
        _level_against(table, aim),
        attacked=aim.target if aim.action.is_attack else None,
        hidden=hidden,
    )
    return PlannedExchange(
        options=options, roll_dice=partial(_roll_dice, table, aim, contest), targets_number_typed=is_typed
    )


def _level_against(table: Table, aim: Aim[FluxActionOptions]) -> Named:
    """Returns the other side's Power Level: the against option, the action's own clause, or Defense."""
    clause = aim.action.against
    if isinstance(clause, int) and not aim.options.against:
        return Named(value=clause)
    usual = clause if isinstance(clause, str) else powers.USUAL_DEFENSE
    return powers.level_against(table, aim.options.against, aim.target, usual=usual)


def _roll_dice(
    table: Table, aim: Aim[FluxActionOptions], contest: FluxPlan, earlier: FluxRoll | None
) -> Exchange:
    # Where the dice set the damage, a sure win is rolled too.
    attack = rolls.roll_dice(table, contest, aim.actor, even_a_sure_win=aim.action.damage is not None)
    return Exchange(attack=attack, outcome=aim.roll.outcome_of(works=attack.success), chance=attack.chance)


def _charge(table: Table, fallen: Fallen) -> ActionRoll:
    """Ends the actor's chain once every contest has been rolled, if none of them carries it on."""
    roll = fallen.roll
    actor = fallen.sides.actor
    entry = fallen.entry
    if entry and roll.waited:
        chain = chains.as_left_by(table, entry, actor)
        cas = max(1, chains.actions_allowed(actor))
        roll = roll.with_attacks(lambda attack: attack.replace(chain=chain, cas=cas))
    if roll.is_waiting or (entry and not chains.is_of_this_round(table, entry)):
        return roll
    ends_chain = roll.costs_its_roller
    return roll.with_attacks(lambda attack: chains.settle(table, attack, actor, ends_chain=ends_chain))


def _deal(table: Table, hit: Hit) -> Exchange:
    """Deals a hit's damage, and notes whether that calls for an Injury check."""
    attack = hit.exchange.attack
    assert isinstance(attack, FluxRoll)
    damage = fight_rules.damage(hit.rolled, attack.plan.check, attack.result, hit.target.numbers)
    exchange = blows.deal(table, hit, damage.dealt, reduction=damage.reduction, multiplier=damage.multiplier)
    return exchange.replace(injury_due=fight_rules.injury_is_due(damage.dealt, hit.reserve, attack.result))


RULES = ActionRules(
    options_for=_options_for, plan=_plan, charge=_charge, deal=_deal, take_action=_take_action
)
ACTION = RollCommand(
    resolve=resolve,
    usual_roller=usual_roller,
    plan=partial(using.plan_new, RULES),
    roll=partial(using.use, RULES),
)

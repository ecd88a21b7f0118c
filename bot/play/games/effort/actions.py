"""Effort's part in an action. The actor's dice fall once, and meet each target's number by itself.

An NPC never rolls to attack a player's character: that target rolls to defend.
"""

from functools import partial

from bot.errors import Refusal
from bot.play.actions import aiming, blows, using
from bot.play.actions.game_part import ActionRules, Adjustments, Aim, Fallen, Hit, PlannedExchange
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll, find_roller
from bot.play.core.table import Table
from bot.play.games.effort import names, plans, requests, rolls
from bot.play.games.game import RollCommand
from bot.records.actions import ActionRoll
from bot.records.effort import EffortActionOptions, EffortAsk, EffortOptions, EffortPlan, EffortRoll
from bot.records.exchanges import Exchange
from bot.rules.effort import MAX_TARGET
from bot.rules.fights import effort as fight_rules
from bot.rules.fights import health
from bot.rules.sheets import Action
from bot.text.names import value_of
from bot.text.numbers import within

_MODIFIER = "Modifier"  # what a card calls the modifier option, among the statuses


def resolve(table: Table, typed: TypedRoll[EffortActionOptions]) -> NewRoll[EffortActionOptions]:
    """Finds the characters and the weapon of `/effort attack`, and the whole name of each stat typed."""
    options = typed.options
    if options.force:
        table.require_gm("force a roll")
    attacker, weapon, targets = aiming.resolve_attack(table, typed, "effort")
    whole_names = {"weapon": weapon}
    if not all(_rolls_to_defend(attacker, target) for target in targets):
        whole_names |= names.resolve_all(options, attacker)
    return typed.resolved(attacker, targets, **whole_names)


def usual_roller(table: Table, options: EffortActionOptions) -> Character:
    return find_roller(table, None, "effort")


def defense_asked(options: EffortActionOptions, action: Action, attacker: Character) -> EffortAsk:
    """Returns what an NPC's attack asks of its target: the ability that it is against, or else Dodge."""
    ability = fight_rules.DEFENDS_WITH
    if isinstance(action.against, str):
        ability = action.against
    tn = _given_number(options, action) or _stat_as_number(attacker, "Strike Value")
    return EffortAsk(ability=ability, any_ability=True, tn=tn)


def works(exchange: Exchange) -> bool:
    """Says whether the action works on its target. While a Sacrifice is undecided it does not."""
    if exchange.attack:
        assert isinstance(exchange.attack, EffortRoll)
        return exchange.attack.succeeded
    assert isinstance(exchange.defense, EffortRoll)
    return not exchange.defense.succeeded and not exchange.defense.undecided


def _options_for(adjustments: Adjustments) -> EffortActionOptions:
    return EffortActionOptions(
        command="effort action", modifier=adjustments.modifier, tn=adjustments.tn, boost=adjustments.boost
    )


def _rolls_to_defend(attacker: Character, target: Character) -> bool:
    return attacker.npc and not target.npc


def _plan(table: Table, aim: Aim[EffortActionOptions]) -> PlannedExchange:
    """Plans the one roll of an exchange, which is the actor's or else the target's defense."""
    options = aim.options
    if aim.action.is_attack and _rolls_to_defend(aim.actor, aim.target):
        roll_dice = partial(_roll_defense, table, aim, _plan_defense(table, aim))
        return PlannedExchange(options=options, roll_dice=roll_dice, target_rolls=True, has_picks=True)
    planned = _plan_actor(table, aim)
    if not planned.supernal:  # so that a Defend that comes later spends none either
        options = options.replace(supernal=False)
    return PlannedExchange(
        options=options,
        roll_dice=partial(_roll_for_actor, table, aim, planned),
        targets_number_typed=options.tn is not None,
    )


def _plan_defense(table: Table, aim: Aim[EffortActionOptions]) -> EffortPlan:
    options = aim.options
    changes_dice = options.ability or options.quality or options.tool or options.boost or options.supernal
    if changes_dice or options.modifier:
        raise Refusal(
            f"{aim.target.name} rolls to defend, so {aim.actor.name} has no dice to change.",
            if_typed="Give tn instead.",
            if_tapped="Choose No boost, and the usual quality and tool.",
        )
    asked = defense_asked(options, aim.action, aim.actor)
    return requests.plan_answer(table, asked, aim.target, aim.picked, hidden_difficulty=True)


def _plan_actor(table: Table, aim: Aim[EffortActionOptions]) -> EffortPlan:
    options = aim.options
    earlier = aim.roll.actors_roll
    ability = options.ability or aim.action.using
    if not (ability or earlier):
        example = f"action {aim.roll.name} with Prayer"
        if aim.action.damage:
            example = f"weapon {aim.roll.name} {aim.action.damage} with Swordplay"
        raise Refusal(
            f"{aim.actor.name}'s {aim.roll.name} names no ability. Use /sheet set, as in {example}.",
            if_typed="For one attack, give the ability option.",
            option="ability",
        )
    tn = _target_number(aim)
    hidden = aim.is_number_hidden(is_typed=options.tn is not None)
    if isinstance(earlier, EffortRoll):  # its boost and its tag are spent, so the sheet is not read again
        return earlier.plan.against(tn).replace(hidden_difficulty=hidden)
    attempt = EffortOptions(
        ability=ability,
        tn=tn,
        quality=options.quality,
        tool=options.tool,
        boost=options.boost,
        pool=options.pool,
        supernal=options.supernal,
        force=options.force,
    )
    planned = plans.plan(table, NewRoll(options=attempt, character=aim.actor, hidden_difficulty=hidden))
    if not options.modifier:
        return planned
    statuses = planned.statuses | {_MODIFIER: planned.statuses.get(_MODIFIER, 0) + options.modifier}
    return planned.replace(statuses=statuses).against(tn)


def _target_number(aim: Aim[EffortActionOptions]) -> int:
    """Returns the number that the actor rolls against: one that was given, or else the target's stat."""
    given = _given_number(aim.options, aim.action)
    if given:
        return given
    if isinstance(aim.action.against, str):
        return _stat_as_number(aim.target, aim.action.against)
    if aim.action.is_attack:
        return _stat_as_number(aim.target, "Defense")
    raise Refusal(
        f"{aim.roll.name} needs a target number.", if_typed="Give the tn option.", if_tapped="Choose one."
    )


def _given_number(options: EffortActionOptions, action: Action) -> int | None:
    """Returns the tn option, or else the number that the action is against, if there is either."""
    if options.tn is not None:
        return within(options.tn, 1, MAX_TARGET, "tn")
    if isinstance(action.against, int):
        return action.against
    return None


def _stat_as_number(character: Character, stat: str) -> int:
    value = value_of(stat, character.numbers)
    if value is None:
        raise Refusal(
            f"{character.name} has no {stat}. A GM can add it with /sheet set.",
            if_typed="For one attack, give the tn option.",
        )
    return max(1, min(MAX_TARGET, value))  # a refusal here would tell an NPC's number


def _roll_defense(
    table: Table, aim: Aim[EffortActionOptions], planned: EffortPlan, earlier: EffortRoll | None
) -> Exchange:
    defense = rolls.roll_dice(table, planned, aim.target)
    return _judged(aim, Exchange(defense=defense, chance=defense.chance))


def _roll_for_actor(
    table: Table, aim: Aim[EffortActionOptions], planned: EffortPlan, earlier: EffortRoll | None
) -> Exchange:
    if earlier:
        attack = rolls.scored_again(earlier, planned, aim.actor)
    else:
        attack = rolls.roll_dice(table, planned, aim.actor)
    return _judged(aim, Exchange(attack=attack, chance=attack.chance))


def _judged(aim: Aim[EffortActionOptions], exchange: Exchange) -> Exchange:
    return exchange.replace(outcome=aim.roll.outcome_of(works=works(exchange)))


def _charge(table: Table, fallen: Fallen) -> ActionRoll:
    """Pays for any Luck that was spent while the action was held."""
    roll = fallen.roll
    actors_roll = roll.actors_roll
    if isinstance(actors_roll, EffortRoll) and actors_roll.luck_owed:
        paid = rolls.pay_luck_owed(table, actors_roll, fallen.sides.actor).paid
        roll = roll.with_attacks(lambda attack: attack.replace(luck_owed=False, paid=paid))
    for position, defense, target in fallen.defenses():
        assert isinstance(defense, EffortRoll)
        exchange = roll.exchanges[position].replace(defense=rolls.pay_luck_owed(table, defense, target))
        roll = roll.with_exchange(position, exchange)
    return roll


def _deal(table: Table, hit: Hit) -> Exchange:
    armor, dealt = health.through_armor(hit.rolled, hit.target.numbers)
    return blows.deal(table, hit, dealt, reduction=armor)


RULES = ActionRules(options_for=_options_for, plan=_plan, charge=_charge, deal=_deal)
ACTION = RollCommand(
    resolve=resolve,
    usual_roller=usual_roller,
    plan=partial(using.plan_new, RULES),
    roll=partial(using.use, RULES),
)

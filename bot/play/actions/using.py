"""The steps of an action, in every game.

1. `aiming.py` says who may aim at whom, and `plan` reads the sheets. Every refusal comes before the dice.
2. `let_fall` pays, rolls against each target in turn, and last rolls the damage or healing once.
3. `conclude` deals what follows from the dice.

If anyone must tap Defend, steps 2 and 3 come with each Defend. A secret action's step 3 waits for Apply.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.play.actions import aiming, blows, costs, effects
from bot.play.actions.game_part import ActionRules, Aim, Fallen, Hit, PlannedExchange, Sides
from bot.play.core import fighters, rights, rolls
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, Picked
from bot.play.core.table import Table
from bot.records.actions import ActionKind, ActionRoll
from bot.records.exchanges import Exchange
from bot.records.log import LogEntry
from bot.records.options import ActionOptions
from bot.rules import expressions
from bot.rules.sheets import Action


class PlannedAction(NamedTuple):
    """An action that is ready for its dice, against some or all of its targets."""

    roll: ActionRoll  # so far
    action: Action
    sides: Sides
    picked: Picked
    exchanges: Mapping[int, PlannedExchange]  # by the target's position


def use(rules: ActionRules, table: Table, new_roll: NewRoll[Any]) -> LogEntry:
    """Uses an action and logs it, or logs it to wait for Defend."""
    roll, action, sides = _read_new(table, new_roll)
    actor = sides.actor
    targets = tuple(target for target in sides.targets if target)
    new_roll = replace(new_roll, targets=targets)
    if roll.kind == "other" and new_roll.visibility != "public":
        raise Refusal(
            f"{roll.name} is no attack, so it is always public. Use it without the visibility option."
        )
    aiming.require_allowed(table, actor, targets, roll.kind, roll.name or "A contest", action.targets)
    planned = _plan_all(rules, table, roll, action, sides)
    if roll.name and roll.kind == "other":
        effects.require_something_to_change(table, actor, roll.name, action, targets)
    if rules.take_action:
        rules.take_action(table, new_roll.options, actor)
    rolls.require_ready_to_roll(table, new_roll)

    waiting = _as_waiting(table, planned)
    if waiting:
        if new_roll.visibility != "public" and not table.is_gm:
            raise Refusal(
                "The other side must tap Defend for that, so it can't be kept secret. Roll it in public."
            )
        return rolls.record(table, new_roll, waiting)
    roll = let_fall(rules, table, planned)
    if not new_roll.is_held:
        roll = conclude(rules, table, Fallen(roll, planned.sides, list(planned.exchanges), entry=None))
    return rolls.record(table, new_roll, roll)


def plan_new(rules: ActionRules, table: Table, new_roll: NewRoll[Any]) -> PlannedAction:
    """Plans an action that is not in the log yet, against all of its targets. It changes nothing."""
    return _plan_all(rules, table, *_read_new(table, new_roll))


def plan(
    rules: ActionRules,
    table: Table,
    roll: ActionRoll,
    action: Action,
    sides: Sides,
    positions: Sequence[int],
    picked: Picked,
) -> PlannedAction:
    """Plans the exchanges with the targets at those positions, from the sheets as they are now."""
    assert roll.options
    exchanges = {}
    for position in positions:
        target = sides.targets[position]
        assert target
        effects.require_possible(action, target)
        if roll.kind == "contest" or action.is_rolled:
            aim = Aim(
                roll=roll,
                options=roll.options,
                action=action,
                actor=sides.actor,
                target=target,
                picked=picked,
            )
            exchanges[position] = rules.plan(table, aim)
        else:
            exchanges[position] = PlannedExchange(options=roll.options, roll_dice=_needs_no_roll)
    if roll.name and not roll.has_fallen:
        _numbers_for(action, sides.actor)  # refuses dice that can't be rolled
        costs.require_affordable(sides.actor, roll.name, action)
    return PlannedAction(roll, action, sides, picked, exchanges)


def let_fall(rules: ActionRules, table: Table, planned: PlannedAction) -> ActionRoll:
    """Pays for the action unless that has been done, and rolls its planned exchanges and its amount."""
    if not planned.roll.has_fallen:
        planned = _paid_for(rules, table, planned)
    roll = planned.roll
    for position, exchange_plan in planned.exchanges.items():
        target = planned.sides.targets[position]
        assert target
        exchange = exchange_plan.roll_dice(roll.actors_roll).replace(
            needs_defend=roll.exchanges[position].needs_defend, target_npc=target.npc
        )
        roll = roll.with_exchange(position, exchange)
    return with_amount(table, roll)


def with_amount(table: Table, roll: ActionRoll) -> ActionRoll:
    """Rolls the damage or healing, once, if the action works on anyone or has targets still to meet."""
    is_needed = roll.is_waiting or any(exchange.works for exchange in roll.exchanges)
    if roll.action is None or roll.action.dice is None or roll.amount or not is_needed:
        return roll
    expression = expressions.parse(roll.action.dice, roll.numbers)
    return roll.replace(amount=expressions.roll(expression, roll.numbers, table.dice))


def conclude(rules: ActionRules, table: Table, fallen: Fallen) -> ActionRoll:
    """Charges whoever rolled for their dice, and then has the action take effect on each target."""
    roll = rules.charge(table, fallen)
    for position in fallen.positions:
        target = fallen.sides.targets[position]
        if target:
            roll = land(rules, table, roll, position, target)
    return roll


def land(rules: ActionRules, table: Table, roll: ActionRoll, position: int, target: Character) -> ActionRoll:
    """Deals the damage and the other effects to the target at that position, if the action works on it."""
    exchange = roll.exchanges[position]
    action = roll.action
    if action is None or not exchange.works:
        return roll
    rolled = roll.amount.total if roll.amount else 0
    if action.damage is not None:
        reserve = target.condition.reserve_called(target.row.sheet, blows.reserve_hurt_by(action, target))
        if reserve:  # it may have left the sheet since the dice fell
            exchange = rules.deal(table, Hit(exchange, rolled, target, reserve))
    done = effects.apply(table, action, target, healed=rolled, by_gm=roll.by_gm, by_npc=roll.actor_npc)
    return roll.with_exchange(position, exchange.replace(effects=done))


def _read_new(table: Table, new_roll: NewRoll[Any]) -> tuple[ActionRoll, Action, Sides]:
    """Returns the record of an action that has met nobody yet, with its clauses and its characters."""
    actor = new_roll.character
    assert actor
    name = None
    action = aiming.CONTEST
    kind: ActionKind = "contest"
    if isinstance(new_roll.options, ActionOptions):
        name, action = aiming.action_on_sheet(actor, new_roll.options.weapon)
        kind = aiming.kind_of(action)
    targets = _targets_of(new_roll, actor, kind)
    roll = ActionRoll(
        options=new_roll.options,
        system=actor.row.system,
        kind=kind,
        name=name,
        exchanges=(Exchange(),) * len(targets),
        by_gm=table.is_gm,
    )
    return roll, action, Sides(actor, targets)


def _plan_all(
    rules: ActionRules, table: Table, roll: ActionRoll, action: Action, sides: Sides
) -> PlannedAction:
    """Plans a new action against every target, and gives its record the options that are to be stored."""
    planned = plan(rules, table, roll, action, sides, range(len(sides.targets)), picked={})
    options = planned.exchanges[0].options
    if roll.name:
        options = options.replace(weapon=roll.name)
    return planned._replace(roll=roll.replace(options=options))


def _targets_of(new_roll: NewRoll[Any], actor: Character, kind: ActionKind) -> tuple[Character, ...]:
    """Returns a roll's targets. With none, an action that is no attack is for its actor."""
    if new_roll.targets and kind == "other":
        # Two objects for the actor's sheet could each add its membership.
        return tuple(actor if target.row is actor.row else target for target in new_roll.targets)
    if new_roll.targets:
        return new_roll.targets
    if kind != "other":
        raise Refusal(
            "An attack or a contest needs a target.",
            if_typed="Name one. /sheet list shows who is here.",
            if_tapped="Choose one.",
        )
    return (actor,)


def _needs_no_roll(actors_roll: object) -> Exchange:
    return Exchange(outcome="Success")


def _numbers_for(action: Action, actor: Character) -> dict[str, int]:
    """Returns the actor's stats that the damage or healing names. Refuses if that can't be rolled."""
    if action.dice is None:
        return {}
    numbers = actor.numbers
    expression = expressions.parse(action.dice, numbers)
    expressions.check(expression, numbers)
    return {stat: numbers[stat] for stat in expression.names}


def _paid_for(rules: ActionRules, table: Table, planned: PlannedAction) -> PlannedAction:
    """Takes the action's costs, and fixes its clauses and its actor's numbers in its record."""
    roll, action, sides, picked, exchanges = planned
    paid = costs.pay(table, sides.actor, action)
    if paid:  # what is left may change the roll, as it does a Degree score or what a boost can take
        without_costs = action.replace(costs=())
        replanned = plan(rules, table, roll, without_costs, sides, list(exchanges), picked)
        exchanges = replanned.exchanges
    roll = roll.replace(actor_npc=sides.actor.npc, paid=paid, numbers=_numbers_for(action, sides.actor))
    if roll.kind != "contest":
        roll = roll.replace(action=action)
    return planned._replace(roll=roll, exchanges=exchanges)


def _as_waiting(table: Table, planned: PlannedAction) -> ActionRoll | None:
    """Returns the record of an action that waits for Defend, or None if no target needs one."""
    roll = planned.roll
    characters = [planned.sides.actor]
    exchanges = []
    for position, exchange_plan in planned.exchanges.items():
        target = planned.sides.targets[position]
        assert target
        characters.append(target)
        needs_defend = _needs_defend(table, planned, target, exchange_plan)
        exchanges.append(Exchange(needs_defend=needs_defend, has_picks=exchange_plan.has_picks))
    if not any(exchange.needs_defend for exchange in exchanges):
        return None
    assert roll.options
    has_npc = any(character.npc for character in characters)
    has_more_than_a_name = bool(roll.options.given().keys() - {"weapon"})
    return roll.replace(
        exchanges=tuple(exchanges),
        waited=True,
        in_fight=all(fighters.is_member(table, character) for character in characters),
        ping=table.state.rules.pings,
        options_have_gm_numbers=table.is_gm and has_npc and has_more_than_a_name,
        would_give=planned.action.gives if roll.kind == "other" else (),
    )


def _needs_defend(
    table: Table, planned: PlannedAction, target: Character, exchange_plan: PlannedExchange
) -> bool:
    """Says whether the target's player or a GM must tap before the action meets that target."""
    if exchange_plan.target_rolls and not target.npc:
        return True
    if table.is_gm:
        return False
    if planned.roll.kind == "other":
        return effects.hinders(planned.action, target) and not rights.owns(table, target)
    if exchange_plan.targets_number_typed:
        return True
    if target.npc:
        return not (fighters.is_member(table, planned.sides.actor) and fighters.is_member(table, target))
    return not rights.owns(table, target)

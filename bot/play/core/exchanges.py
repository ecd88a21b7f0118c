"""What every attack and contest between two characters shares: its two sides, and waiting for Defend."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from bot.errors import Refusal
from bot.play.core import fighters, lookup, rights, rolls, unsettled
from bot.play.core.character import Character
from bot.play.core.rolls import NewRoll, TypedRoll
from bot.play.core.table import Table
from bot.records.exchanges import Arms, Challenge, Exchange
from bot.records.games import AnyOptions, SystemRoll
from bot.records.log import LogEntry
from bot.records.rolls import Outcome
from bot.rules import order
from bot.rules.sheets import System
from bot.text.names import fold, listed


class Sides(NamedTuple):
    """The two characters of an exchange. In a contest, the attacker is whoever began it."""

    attacker: Character
    target: Character


@dataclass(frozen=True, kw_only=True)
class PlannedExchange:
    """An exchange that is ready for its dice."""

    options: AnyOptions  # as they are to be stored
    weapon: str | None  # None for a contest
    roll_dice: Callable[[], Exchange]
    target_rolls: bool = False
    targets_number_typed: bool = False  # it was given in the options, and not read from the target's sheet
    has_picks: bool = False  # the target may choose what to roll with


Conclude = Callable[[Table, Exchange, Sides], Exchange]  # deals what follows from an exchange's dice


def sides_of(new_roll: NewRoll[Any]) -> Sides:
    """Returns the two characters of an attack or a contest."""
    if new_roll.character is None or new_roll.target is None:
        raise Refusal("The target option names nobody. /sheet list shows who is here.")
    return Sides(new_roll.character, new_roll.target)


def find_sides(table: Table, typed: TypedRoll[Any], system: System, *, is_attack: bool) -> Sides:
    """Returns the two characters that a slash command names, if they can have this exchange."""
    attacker = None
    if not typed.character:
        attacker = _npc_in_play(table, system)
    if attacker is None:
        attacker = rolls.find_roller(table, typed.character, system)
    if not fold(typed.target or ""):  # a blank name would find the caller's own sheet
        raise Refusal("The target option names nobody. /sheet list shows who is here.")
    sides = Sides(attacker, lookup.find(table, typed.target, system))
    require_ready(table, sides, system, is_attack=is_attack)
    return sides


def require_ready(table: Table, sides: Sides, system: System, *, is_attack: bool) -> None:
    """Refuses unless the two can begin an exchange now."""
    attacker, target = sides
    if target.row.id == attacker.row.id:
        raise Refusal(f"{attacker.name} can't be its own target. Name another.")
    rights.require_present(table, target)
    for side in sides:
        side.require_system(system)
    why_not = unsettled.why_not_ready(attacker, target)
    if why_not:
        raise Refusal(why_not, if_typed="Name another character.")
    if is_attack and not table.is_gm:
        _require_in_the_fight(table, sides)


def begin(table: Table, new_roll: NewRoll[Any], planned: PlannedExchange, conclude: Conclude) -> LogEntry:
    """Rolls the exchange and logs it, or logs it to wait for Defend."""
    sides = sides_of(new_roll)
    rolls.require_ready_to_roll(table, new_roll)
    if _waits_for_defend(table, sides, planned):
        if new_roll.visibility != "public" and not table.is_gm:
            raise Refusal(
                "The other side must tap Defend for that, so it can't be kept secret. Roll it in public."
            )
        return rolls.record(table, new_roll, _challenge(table, sides, planned))
    exchange = planned.roll_dice().replace(options=planned.options)
    if not new_roll.is_held:
        exchange = conclude(table, exchange, sides)
    return rolls.record(table, new_roll, exchange)


def from_rolls(
    sides: Sides,
    arms: Arms | None,
    *,
    outcome: Outcome,
    chance: float,
    attack: SystemRoll | None = None,
    defense: SystemRoll | None = None,
) -> Exchange:
    """Returns the exchange that those rolls make, before any damage."""
    return Exchange(
        system=sides.attacker.row.system,
        attack=attack,
        defense=defense,
        arms=arms,
        attacker_npc=sides.attacker.npc,
        target_npc=sides.target.npc,
        outcome=outcome,
        chance=chance,
    )


def _require_in_the_fight(table: Table, sides: Sides) -> None:
    outside = [side.name for side in sides if not fighters.is_member(table, side)]
    if not outside:
        return
    fighters.require_fight(table)
    verb = "is" if len(outside) == 1 else "are"
    raise Refusal(
        f"A player attacks only within a fight, and {listed(outside)} {verb} not in it. "
        "A GM can use /fight add."
    )


def _are_both_fighting(table: Table, sides: Sides) -> bool:
    return all(fighters.is_member(table, side) for side in sides)


def _waits_for_defend(table: Table, sides: Sides, planned: PlannedExchange) -> bool:
    """Says whether the target's player or a GM must tap before the dice fall."""
    target = sides.target
    if planned.target_rolls and not target.npc:
        return True
    if table.is_gm:
        return False
    if planned.targets_number_typed:
        return True
    if target.npc:
        return not _are_both_fighting(table, sides)
    return not rights.owns(table, target)


def _challenge(table: Table, sides: Sides, planned: PlannedExchange) -> Challenge:
    has_npc = any(side.npc for side in sides)
    has_more_than_a_weapon = bool(planned.options.given().keys() - {"weapon"})
    return Challenge(
        system=sides.attacker.row.system,
        weapon=planned.weapon,
        options=planned.options,
        in_fight=_are_both_fighting(table, sides),
        has_picks=planned.has_picks,
        ping=table.state.rules.pings,
        has_gm_numbers=table.is_gm and has_npc and has_more_than_a_weapon,
    )


def _npc_in_play(table: Table, system: System) -> Character | None:
    """Returns the NPC whose turn it is, if the caller is a GM who has no sheet of that game."""
    fight = table.state.fight
    if not (table.is_gm and fight and fight.system == system):
        return None
    if lookup.candidates(table, system, 1):
        return None
    members = fighters.members(table)
    fighter = order.whose_turn(fight, fighters.in_order(members.values()))
    if fighter and fighter.npc:
        return members[fighter.id]
    return None

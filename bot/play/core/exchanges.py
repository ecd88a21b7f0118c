"""What every game's attack shares: its two sides, its weapon, waiting for Defend, and the blow."""

from collections.abc import Callable
from typing import NamedTuple

from bot.errors import Refusal
from bot.play.core import fighters, log_write, lookup, rights, rolls, unsettled
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.records.exchanges import Arms, Blow, Challenge, Exchange
from bot.records.log import LogEntry
from bot.records.repeats import Given
from bot.rules import expressions, order
from bot.rules.fights import health
from bot.rules.fights.effort import VOID
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.sheets import BLANK, System
from bot.rules.sheets.entries import Weapon
from bot.text.names import fold, listed, pick


class Sides(NamedTuple):
    attacker: Character
    target: Character


class Planned(NamedTuple):
    """An exchange that nothing can refuse any more."""

    weapon: str | None
    given: Given  # its options, with each name in full
    roll: Callable[[], Exchange]
    target_rolls: bool = False
    side_typed: bool = False  # the target's side was given as a number
    has_picks: bool = False

    @property
    def options(self) -> Given:
        return self.given | ({"weapon": self.weapon} if self.weapon else {})


Conclude = Callable[[Table, Exchange, Sides], Exchange]


def sides(table: Table, typed: str | None, target: str, system: System, *, attack: bool) -> Sides:
    attacker = (None if typed else _npc_in_play(table, system)) or rolls.roller(table, typed, system)
    if not fold(target):  # a blank name would find the caller's own sheet
        raise Refusal("The target option names nobody. /sheet list shows who is here.")
    both = Sides(attacker, lookup.find(table, target, system))
    if both.target.row.id == attacker.row.id:
        raise Refusal(f"{attacker.name} can't be its own target. Name another.")
    rights.require_present(table, both.target)
    for side in both:
        side.sheet(type(BLANK[system]))
    if why := unsettled.why_not_ready(*both):
        raise Refusal(f"{why} Name another character.")
    outside = [side.name for side in both if not fighters.is_member(table, side)]
    if attack and outside and not table.is_gm:
        fighters.require_fight(table)
        raise Refusal(
            f"A player attacks only within a fight, and {listed(outside)} "
            f"{'is' if len(outside) == 1 else 'are'} not in it. A GM can use /fight add."
        )
    return both


def armed(both: Sides, typed: str | None) -> tuple[Arms, Weapon]:
    """The attacker's weapon, once it is known to roll and to have something to hurt."""
    attacker, target = both
    weapons, way_out = attacker.row.sheet.weapons, "/sheet set adds one, as in weapon Sword 1d8."
    if not weapons:
        raise Refusal(f"{attacker.name} has no weapon. {way_out}")
    if typed and fold(typed):
        name = pick(typed, weapons, f"weapon on {attacker.name}'s sheet", way_out)
    elif len(weapons) > 1:
        raise Refusal(f"Which weapon: {listed(weapons, 'or')}? Give the weapon option.")
    else:
        [name] = weapons
    if health.vital(target.row.sheet, target.condition) is None:
        vital = FIGHT_RULES[target.row.system].VITAL
        raise Refusal(
            f"{target.name} has no {vital} to hurt. {'A GM' if target.npc else 'Its owner'} can add it with "
            f"/sheet set, as in {vital} 20.",
            subject=target.name,
        )
    numbers = attacker.numbers
    damage = expressions.parse(weapons[name].damage, numbers)
    expressions.check(damage, numbers)
    return Arms(name=name, damage=damage.text, numbers={n: numbers[n] for n in damage.names}), weapons[name]


def begin(
    table: Table,
    manner: RollOptions,
    both: Sides,
    planned: Planned,
    conclude: Conclude,
) -> LogEntry:
    """Settles it at once, or logs it to wait for Defend."""
    rolls.check_options(table, manner, both.attacker)
    given = planned.options
    if not _waits_for_defend(table, both, planned):
        exchange = planned.roll().replace(options=given)
        if not rolls.is_held(manner, *both):
            exchange = conclude(table, exchange, both)
        return rolls.record(table, exchange, manner, *both)
    if manner.visibility != "public" and not table.is_gm:
        raise Refusal(
            "The other side must tap Defend for that, so it can't be kept secret. Roll it in public."
        )
    challenge = Challenge(
        system=both.attacker.row.system,
        weapon=planned.weapon,
        options=given,
        in_fight=all(fighters.is_member(table, side) for side in both),
        has_picks=planned.has_picks,
        ping=table.state.rules.pings,
        has_gm_numbers=table.is_gm and any(side.npc for side in both) and bool(given.keys() - {"weapon"}),
    )
    return rolls.record(table, challenge, manner, *both)


def started(both: Sides, arms: Arms | None, **rolled: object) -> Exchange:
    attacker, target = both
    return Exchange.model_validate(
        {"system": attacker.row.system, "arms": arms, "attacker_npc": attacker.npc, "target_npc": target.npc}
        | rolled
    )


def with_damage(table: Table, exchange: Exchange) -> Exchange:
    """A hit rolls its weapon, once."""
    arms = exchange.arms
    if arms is None or exchange.outcome != "Hit" or exchange.damage:
        return exchange
    return exchange.replace(
        damage=expressions.roll(expressions.parse(arms.damage, arms.numbers), arms.numbers, table.dice)
    )


def deal(
    table: Table, target: Character, dealt: int, *, reduction: int, multiplier: int = 1, bleed: int = 0
) -> Blow | None:
    """None if the target has lost what an attack hurts since the dice fell."""
    sheet, condition = target.row.sheet, target.condition
    if (before := health.vital(sheet, condition)) is None:
        return None
    log_write.set_condition(table, target, health.damaged(sheet, condition, before, dealt, bleed))
    return Blow(
        multiplier=multiplier,
        reduction=reduction,
        dealt=dealt,
        reserve=(before, health.vital(sheet, target.condition) or before),
        void=target.condition.counter(VOID) - condition.counter(VOID),
        health=target.health,
    )


def _waits_for_defend(table: Table, both: Sides, planned: Planned) -> bool:
    target = both.target
    if planned.target_rolls and not target.npc:
        return True
    if table.is_gm:
        return False
    anothers = not (target.npc or rights.owns(table, target))
    outside_a_fight = target.npc and not all(fighters.is_member(table, side) for side in both)
    return anothers or planned.side_typed or outside_a_fight


def _npc_in_play(table: Table, system: System) -> Character | None:
    """A GM who names no character, and has none of that game, means the NPC whose turn it is."""
    fight = table.state.fight
    if not (table.is_gm and fight and fight.system == system) or lookup.candidates(table, system, 1):
        return None
    members = fighters.members(table)
    now = order.whose_turn(fight, fighters.in_order(members.values()))
    return members[now.id] if now and now.npc else None

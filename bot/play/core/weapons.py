"""What every game's attack does with its weapon: choosing it, rolling its damage, and dealing that."""

from bot.errors import Refusal
from bot.play.core import rolls, state_write
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.exchanges import Arms, Blow, Exchange
from bot.rules import expressions
from bot.rules.fights import health
from bot.rules.fights.effort import VOID
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.sheets.entries import Action
from bot.text.names import fold, listed, pick

_HOW_TO_ADD_ONE = "/sheet set adds one, as in weapon Sword 1d8."


def resolve(attacker: Character, typed: str | None) -> str:
    """Returns the whole name of the weapon that was typed, or of the attacker's only one."""
    weapons = attacker.row.sheet.weapons
    if not (weapons and typed and fold(typed)):
        return _only_weapon(attacker)
    return pick(typed, weapons, f"weapon on {attacker.name}'s sheet", _HOW_TO_ADD_ONE)


def arm(attacker: Character, target: Character, name: str | None) -> tuple[Arms, Action]:
    """Returns the weapon as an attack stores it, and as the sheet has it.

    Refuses unless its damage can be rolled and the target has something for it to hurt.
    """
    weapons = attacker.row.sheet.weapons
    name = rolls.on_sheet(attacker, name or _only_weapon(attacker), weapons)
    _require_something_to_hurt(target)
    numbers = attacker.numbers
    damage = expressions.parse(weapons[name].damage, numbers)
    expressions.check(damage, numbers)
    arms = Arms(name=name, damage=damage.text, numbers={stat: numbers[stat] for stat in damage.names})
    return arms, weapons[name]


def roll_damage(table: Table, exchange: Exchange) -> Exchange:
    """Rolls the weapon of an attack that hits, unless that has been done."""
    arms = exchange.arms
    if arms is None or exchange.outcome != "Hit" or exchange.damage:
        return exchange
    damage = expressions.parse(arms.damage, arms.numbers)
    return exchange.replace(damage=expressions.roll(damage, arms.numbers, table.dice))


def deal(
    table: Table, target: Character, dealt: int, *, reduction: int, multiplier: int = 1, bleed: int = 0
) -> Blow | None:
    """Takes the damage off the target, and returns what that did.

    Returns None if the reserve that attacks hurt has left its sheet since the dice fell.
    """
    sheet = target.row.sheet
    condition = target.condition
    before = health.vital(sheet, condition)
    if before is None:
        return None
    state_write.set_condition(table, target, health.damaged(sheet, condition, before, dealt, bleed))
    after = health.vital(sheet, target.condition) or before
    return Blow(
        multiplier=multiplier,
        reduction=reduction,
        dealt=dealt,
        reserve=(before, after),
        void=target.condition.counter(VOID) - condition.counter(VOID),
        health=target.health,
    )


def _only_weapon(attacker: Character) -> str:
    names = list(attacker.row.sheet.weapons)
    if not names:
        raise Refusal(f"{attacker.name} has no weapon. {_HOW_TO_ADD_ONE}")
    if len(names) > 1:
        raise Refusal(f"Which weapon: {listed(names, 'or')}? Give the weapon option.")
    return names[0]


def _require_something_to_hurt(target: Character) -> None:
    if health.vital(target.row.sheet, target.condition) is not None:
        return
    vital = FIGHT_RULES[target.row.system].VITAL
    editor = "A GM" if target.npc else "Its owner"
    raise Refusal(
        f"{target.name} has no {vital} to hurt. {editor} can add it with /sheet set, as in {vital} 20.",
        subject=target.name,
    )

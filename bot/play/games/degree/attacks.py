"""Degree in a fight: initiative, contests and attacks."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.play.core import exchanges, rolls
from bot.play.core.character import Character
from bot.play.core.exchanges import Planned, Sides
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.degree import rolls as degree
from bot.records.degree import DegreePlan, DegreeRoll
from bot.records.exchanges import Arms, Challenge, Exchange
from bot.records.log import LogEntry
from bot.rules import degree as rules
from bot.rules.fights import degree as fight_rules
from bot.rules.fights import health
from bot.rules.odds import degree as odds
from bot.rules.order import Fight, Initiative
from bot.rules.sheets import DegreeSheet
from bot.store.models import EntryRow
from bot.text.names import expand, quoted, same_name
from bot.text.numbers import number


@dataclass(frozen=True)
class AttackOptions:
    target: str = ""
    weapon: str | None = None
    against: str | None = None
    character: str | None = None
    skill: str | None = None  # in place of the weapon's
    against_skill: str | None = None
    modifier: int = 0
    reason: str | None = None
    damage: bool = True


@dataclass(frozen=True)
class ContestOptions:
    attribute: str
    target: str = ""
    against: str | None = None
    character: str | None = None
    skill: str | None = None
    against_skill: str | None = None
    modifier: int = 0
    reason: str | None = None
    damage: bool = True


def initiative(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    return fight_rules.initiative(character.numbers, table.dice)


def initiative_request(everyone: Sequence[Character], fight: Fight, for_round: int) -> None:
    return None


def attack(table: Table, options: AttackOptions, manner: RollOptions) -> LogEntry:
    return _begin(table, options, manner)


def contest(table: Table, options: ContestOptions, manner: RollOptions) -> LogEntry:
    return _begin(table, options, manner)


def plan_again(table: Table, challenge: Challenge, both: Sides, manner: RollOptions) -> Planned:
    kind = AttackOptions if challenge.weapon else ContestOptions
    return _plan(table, kind(**challenge.options), both)  # type: ignore[arg-type]


def conclude_later(table: Table, exchange: Exchange, both: Sides, entry: EntryRow) -> Exchange:
    return _conclude(table, exchange, both)


def _begin(table: Table, options: AttackOptions | ContestOptions, manner: RollOptions) -> LogEntry:
    if not options.damage:
        table.require_gm("waive damage")
    is_attack = isinstance(options, AttackOptions)
    both = exchanges.sides(table, options.character, options.target, "degree", attack=is_attack)
    return exchanges.begin(table, manner, both, _plan(table, options, both), _conclude)


def _plan(table: Table, options: AttackOptions | ContestOptions, both: Sides) -> Planned:
    arms: Arms | None = None
    if isinstance(options, AttackOptions):
        arms, weapon = exchanges.armed(both, options.weapon)
        attribute, skill = weapon.using or fight_rules.ATTACKS_WITH, options.skill or weapon.skill
    else:
        attribute, skill = options.attribute, options.skill
    own = degree.Options(attribute, skill, options.modifier, options.reason, options.damage)
    ours = degree.plan_of(table, own, RollOptions(), both.attacker).replace(opposed=True)
    usual = fight_rules.DEFENDS_WITH if arms else ours.attribute.name
    theirs = _targets_plan(table, options, usual, both.target)

    def roll() -> Exchange:
        first, second = degree.rolled(table, ours), degree.rolled(table, theirs)
        degrees = first.result.degree, second.result.degree
        outcome = ("Hit" if rules.hits(*degrees) else "Miss") if arms else rules.contest(*degrees)
        chance = (odds.hit_chance if arms else odds.win_chance)(ours.total, theirs.total)
        exchange = exchanges.started(both, arms, attack=first, defense=second, outcome=outcome, chance=chance)
        return exchanges.with_damage(table, exchange)

    typed = any(side and side.name is None for side in (theirs.attribute, theirs.skill))
    given = rolls.given(
        options,
        attribute=ours.attribute,
        skill=ours.skill,
        against=theirs.attribute,
        against_skill=theirs.skill,
    )
    return Planned(arms.name if arms else None, given, roll, target_rolls=True, side_typed=typed)


def _targets_plan(
    table: Table, options: AttackOptions | ContestOptions, usual: str | None, target: Character
) -> DegreePlan:
    sheet, attribute, skill = target.sheet(DegreeSheet), options.against, options.against_skill
    if not attribute and not (attribute := same_name(usual or "", sheet.all_attributes())):
        lacking = f"{target.name} has no {usual}" if usual else "A number names no attribute of the target's"
        raise Refusal(f"{lacking}. Say what it resists with in the against option.")
    if target.npc and not table.is_gm:  # a refusal must not list what is on its sheet
        attribute = _in_full(expand(attribute, rules.ATTRIBUTES), sheet.all_attributes(), target)
        skill = skill and _in_full(skill, list(sheet.skills), target)
    resisting = degree.Options(attribute, skill, damage=options.damage)
    return degree.plan_of(table, resisting, RollOptions(), target).replace(opposed=True)


def _in_full(typed: str, names: list[str], npc: Character) -> str:
    if number(typed) is None and not same_name(typed, names):
        raise Refusal(f"{quoted(typed)} matches nothing of {npc.name}'s. Ask the GM which to use.")
    return typed


def _conclude(table: Table, exchange: Exchange, both: Sides) -> Exchange:
    """Each side pays for its own failure, and then a hit lands."""
    assert isinstance(exchange.attack, DegreeRoll)
    assert isinstance(exchange.defense, DegreeRoll)
    exchange = exchange.replace(
        attack=degree.settle(table, exchange.attack, both.attacker),
        defense=degree.settle(table, exchange.defense, both.target),
    )
    if exchange.damage is None:
        return exchange
    armor, dealt = health.through_armor(exchange.damage.total, both.target.numbers)
    bleed = fight_rules.bleed_from(dealt)
    return exchange.replace(blow=exchanges.deal(table, both.target, dealt, reduction=armor, bleed=bleed))

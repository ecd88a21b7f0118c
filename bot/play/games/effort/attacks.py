"""Effort in a fight. Only players roll against an NPC: to hit it, to avoid it, and to go before it."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.errors import Refusal
from bot.play.core import exchanges, rolls
from bot.play.core.character import Character
from bot.play.core.exchanges import Planned, Sides
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.games.effort import blows as effort_blows
from bot.play.games.effort import rolls as effort
from bot.play.games.effort.plans import Options, plan_of
from bot.records.effort import EffortAsk, EffortRoll, InitiativeFor
from bot.records.exchanges import Challenge, Exchange
from bot.records.log import LogEntry
from bot.rules.effort import MAX_TARGET
from bot.rules.fights import effort as fight_rules
from bot.rules.order import Fight, Initiative
from bot.store.models import EntryRow
from bot.text.names import value_of
from bot.text.numbers import within


@dataclass(frozen=True)
class AttackOptions:
    target: str = ""
    weapon: str | None = None
    tn: int | None = None
    character: str | None = None
    ability: str | None = None  # in place of the weapon's
    quality: str | None = None
    tool: str | None = None
    boost: int = 0
    pool: str | None = None
    supernal: bool | None = None
    force: bool = False


def initiative(table: Table, character: Character, everyone: Sequence[Character]) -> Initiative:
    """A player's is left to be rolled, unless no opponent has an Initiative to roll against."""
    if character.npc:
        return Initiative(value=fight_rules.OPPONENTS, stat=_highest_initiative([character]), rank=True)
    return Initiative() if _highest_initiative(everyone) else fight_rules.initiative(succeeded=True)


def initiative_request(everyone: Sequence[Character], fight: Fight, for_round: int) -> EffortAsk:
    return EffortAsk(
        ability="Initiative",
        any_ability=True,
        tn=min(MAX_TARGET, _highest_initiative(everyone)),
        initiative=InitiativeFor(fight=fight.started_in, round=for_round),
    )


def attack(table: Table, options: AttackOptions, manner: RollOptions) -> LogEntry:
    if options.force:
        table.require_gm("force a roll")
    both = exchanges.sides(table, options.character, options.target, "effort", attack=True)
    hidden = both.target.npc and (options.tn is None or table.is_gm)
    planned = _plan(table, options, both, RollOptions(hidden_difficulty=hidden))
    return exchanges.begin(table, manner, both, planned, _conclude)


def plan_again(table: Table, challenge: Challenge, both: Sides, manner: RollOptions) -> Planned:
    return _plan(table, _options(challenge), both, manner)


def defense_of(challenge: Challenge, both: Sides) -> EffortAsk:
    """What an NPC's attack asks of its target."""
    return _defense(_options(challenge), both)


def conclude_later(table: Table, exchange: Exchange, both: Sides, entry: EntryRow) -> Exchange:
    if isinstance(exchange.attack, EffortRoll):
        exchange = exchange.replace(attack=effort.settle_held(table, exchange.attack, both.attacker, entry))
    if isinstance(exchange.defense, EffortRoll):
        exchange = exchange.replace(defense=effort.settle_held(table, exchange.defense, both.target, entry))
    return _conclude(table, exchange, both)


def _conclude(table: Table, exchange: Exchange, both: Sides) -> Exchange:
    return effort_blows.land(table, exchange, both.target)


def _options(challenge: Challenge) -> AttackOptions:
    return AttackOptions(**challenge.options)  # type: ignore[arg-type]


def _highest_initiative(characters: Sequence[Character]) -> int:
    return max([0, *(value_of("Initiative", each.numbers) or 0 for each in characters if each.npc)])


def _plan(table: Table, options: AttackOptions, both: Sides, manner: RollOptions) -> Planned:
    attacker, target = both
    arms, weapon = exchanges.armed(both, options.weapon)
    if defends := attacker.npc and not target.npc:
        if options.ability or options.quality or options.tool or options.boost or options.supernal:
            raise Refusal(
                f"{target.name} rolls to defend, so {attacker.name} has no dice to change. Give tn instead."
            )
        hidden = RollOptions(hidden_difficulty=True, picked=manner.picked)
        plan = effort.plan_for(table, _defense(options, both), hidden, target)
    elif ability := options.ability or weapon.using:
        own = {
            name: getattr(options, name) for name in ("quality", "tool", "boost", "pool", "supernal", "force")
        }
        plan = plan_of(table, Options(_tn(options, target, "Defense"), ability, **own), manner, attacker)
    else:
        raise Refusal(
            f"{attacker.name}'s {arms.name} names no ability. Give the ability option, "
            f"or use /sheet set, as in weapon {arms.name} {arms.damage} with Swordplay."
        )

    def roll() -> Exchange:
        rolled = effort.rolled(table, plan, target if defends else attacker)
        side = {"defense" if defends else "attack": rolled}
        exchange = exchanges.started(both, arms, **side, outcome="Miss", chance=rolled.chance)
        return exchanges.with_damage(table, exchange.replace(outcome=effort_blows.outcome(exchange)))

    given = rolls.given(options)
    if not defends:
        given = rolls.given(
            options, ability=plan.ability, quality=plan.quality, tool=plan.tool, pool=plan.pool
        )
        given |= plan.keeping_tags
    return Planned(
        arms.name, given, roll, target_rolls=defends, side_typed=options.tn is not None, has_picks=defends
    )


def _defense(options: AttackOptions, both: Sides) -> EffortAsk:
    tn = _tn(options, both.attacker, "Strike Value")
    return EffortAsk(ability=fight_rules.DEFENDS_WITH, any_ability=True, tn=tn)


def _tn(options: AttackOptions, character: Character, stat: str) -> int:
    if options.tn is not None:
        return within(options.tn, 1, MAX_TARGET, "tn")
    if (value := value_of(stat, character.numbers)) is None:
        raise Refusal(f"{character.name} has no {stat}. Give the tn option, or add it with /sheet set.")
    return max(1, min(MAX_TARGET, value))  # a refusal here would print an NPC's number

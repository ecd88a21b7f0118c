"""What autocomplete offers for pools, counters, statuses, weapons and fighters."""

import re
from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.play.core import fighters, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.degree import suggestions as degree_suggestions
from bot.play.suggestions import Suggester, complete_list, offering, stats
from bot.records.views import Listed, Suggestion
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.pools import AnyReserve, PoolReserve
from bot.rules.reserves import SIZE
from bot.text.names import suggest
from bot.text.numbers import signed

_PRICE_SO_FAR = re.compile(r"([0-9,]*) ?(.*)", re.DOTALL)
_USUAL_COUNTERS = ("XP", "Coins", "Void")
_USUAL_POOLS = ("HP", "MP", "SP", "Body", "Mind", "Spirit", "Luck")


def reserves(table: Table, character: str | None) -> Suggester:
    """Offers the character's pools and reserves, or else the usual ones: a GM often picks this first."""
    on_the_sheet = offering({})
    with suppress(Refusal):
        on_the_sheet = stats(table, character, None, _pools_and_reserves)
    attributes = degree_suggestions.from_sheet_or_standard(table, character, degree_suggestions.attributes)
    usual_pools = offering({})
    if table.is_gm and not character:
        usual_pools = offering(dict.fromkeys(_USUAL_POOLS, ""))

    def suggest_reserves(typed: str) -> list[Suggestion]:
        found = on_the_sheet(typed)
        if found:
            return found
        return attributes(typed) + usual_pools(typed)

    return suggest_reserves


def counters(table: Table) -> Suggester:
    """Offers the counters of the caller's usual character, the shared ones, and then the usual ones."""
    described = {}
    with suppress(Refusal):
        character = lookup.find(table, None)
        described = {name: f"{count:,}" for name, count in character.condition.counters.items()}
    for name, count in table.state.counters.items():
        described.setdefault(name, f"{count:,} (shared)")
    for name in _USUAL_COUNTERS:
        described.setdefault(name, "")
    return offering(described)


def prices(table: Table, character: str | None) -> Suggester:
    """Completes a price such as `10 XP`, with each counter that the character has."""
    found = lookup.find(table, character)
    rights.require_sight(table, found)
    return partial(_complete_price, found.condition.counters)


def _complete_price(counters: dict[str, int], typed: str) -> list[Suggestion]:
    match = _PRICE_SO_FAR.fullmatch(typed.strip())
    assert match
    amount = match[1] or "1"
    names = suggest(match[2], counters)
    return [Suggestion(f"{amount} {name} (of {counters[name]:,})", f"{amount} {name}") for name in names]


def statuses(table: Table, character: str | None) -> Suggester:
    """Offers the character's statuses and those of its game, or else those of every game."""
    names: list[str] = []
    try:
        found = lookup.find(table, character)
        rights.require_sight(table, found)
    except Refusal:
        for rules in FIGHT_RULES.values():
            names += rules.STATUSES
    else:
        names += found.condition.statuses
        names += FIGHT_RULES[found.row.system].STATUSES
    return offering(dict.fromkeys(names, ""))


def fighter(table: Table) -> Suggester:
    """Offers a member of the fight."""
    return offering(dict.fromkeys(_fighter_names(table), ""))


def several_fighters(table: Table) -> Suggester:
    """Completes the last name in a list of the fight's members."""
    return partial(complete_list, names=_fighter_names(table))


def pools(character: Character) -> dict[str, str]:
    """Returns each pool's name, with its points and its maximum."""
    described = {}
    for reserve in character.condition.reserves(character.row.sheet):
        if isinstance(reserve, PoolReserve):
            described[reserve.name] = _describe(reserve)
    return described


def weapons(character: Character) -> dict[str, str]:
    """Returns the name of each weapon or other attack, with its damage."""
    actions = character.row.sheet.all_actions()
    return {name: action.damage or "" for name, action in actions.items() if action.is_attack}


def _pools_and_reserves(character: Character) -> dict[str, str]:
    return {reserve.name: _describe(reserve) for reserve in character.condition.reserves(character.row.sheet)}


def _describe(reserve: AnyReserve) -> str:
    """Returns a pool's points, or an attribute's score with its reserve if that is hurt."""
    if isinstance(reserve, PoolReserve):
        return f"{reserve.points:,}/{reserve.maximum:,}"
    if reserve.hurt:
        return f"{signed(reserve.score)} · reserve {reserve.points}/{SIZE}"
    return signed(reserve.score)


def _fighter_names(table: Table) -> list[str]:
    """Returns the name to type for each fighter that the caller may know of."""
    known = []
    for member in fighters.members(table).values():
        if table.is_gm or not member.row.hidden:
            known.append(Listed(member.who, member.row.system, in_party=True))
    return list(lookup.labelled(known))

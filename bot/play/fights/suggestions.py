"""What autocomplete offers for pools, counters, statuses and weapons."""

from contextlib import suppress

from bot.errors import Refusal
from bot.play.core import fighters, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.degree.suggestions import attributes, attributes_or_standard
from bot.play.suggestions import matching, one_more, stats
from bot.records.views import Listed, Suggestion
from bot.rules.fights.health import FIGHT_RULES
from bot.rules.pools import PoolReserve
from bot.rules.sheets import DegreeSheet

_USUAL_COUNTERS = ("XP", "Coins", "Void")
_USUAL_POOLS = ("HP", "MP", "SP", "Body", "Mind", "Spirit", "Luck")


def reserves(table: Table, typed: str, character: str | None) -> list[Suggestion]:
    """A GM often picks the reserve before the character."""
    with suppress(Refusal):
        if offers := stats(table, typed, character, None, _reserves):
            return offers
    usual = [] if character or not table.is_gm else matching(typed, dict.fromkeys(_USUAL_POOLS, ""))
    return attributes_or_standard(table, typed, character) + usual


def counters(table: Table, typed: str) -> list[Suggestion]:
    offers = {}
    with suppress(Refusal):
        offers = {name: f"{count:,}" for name, count in lookup.find(table, None).condition.counters.items()}
    return matching(typed, offers | {name: "" for name in _USUAL_COUNTERS if name not in offers})


def statuses(table: Table, typed: str, character: str | None) -> list[Suggestion]:
    names = [name for rules in FIGHT_RULES.values() for name in rules.STATUSES]
    with suppress(Refusal):
        found = lookup.find(table, character)
        rights.require_sight(table, found)
        names = [*found.condition.statuses, *FIGHT_RULES[found.row.system].STATUSES]
    return matching(typed, dict.fromkeys(names, ""))


def fighter(table: Table, typed: str) -> list[Suggestion]:
    return matching(typed, dict.fromkeys(_fighters(table), ""))


def several_fighters(table: Table, typed: str) -> list[Suggestion]:
    return one_more(typed, _fighters(table))


def pools(character: Character) -> dict[str, str]:
    every = character.condition.reserves(character.row.sheet)
    return {r.name: f"{r.points:,}/{r.maximum:,}" for r in every if isinstance(r, PoolReserve)}


def weapons(character: Character) -> dict[str, str]:
    return {name: weapon.damage for name, weapon in character.row.sheet.weapons.items()}


def _reserves(character: Character) -> dict[str, str]:
    return pools(character) | (attributes(character) if isinstance(character.row.sheet, DegreeSheet) else {})


def _fighters(table: Table) -> list[str]:
    seen = [member for member in fighters.members(table).values() if table.is_gm or not member.row.hidden]
    return list(lookup.labelled(Listed(member.who, member.row.system, in_party=True) for member in seen))

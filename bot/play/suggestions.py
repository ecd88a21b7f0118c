"""Finds what autocomplete offers. It knows no more than the commands would tell the same person."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from sqlalchemy import Select, Text, bindparam, cast, select

from bot.play.core import groups, lookup, name_search, rights
from bot.play.core.character import EXISTS, Character
from bot.play.core.name_search import Among
from bot.play.core.table import Table
from bot.records.views import Suggestion
from bot.rules.sheets import System
from bot.store.models import Campaign, Membership, SheetRow
from bot.text.names import fold, suggest, without_number

# Which characters an option offers. `_among` says what each of these means.
Whose = Literal["controlled", "seen", "present", "own", "hidden", "hideable", "disposable"]
Offer = Callable[[Character], dict[str, str]]  # returns names from a sheet, each with a few words on it
Suggester = Callable[[str], list[Suggestion]]  # suggests for whatever is typed, with no database
_FindNames = Callable[[str, int], list[str]]  # returns at most so many characters' names that hold a text

MOST = 25  # Discord shows no more
_SHEETS_READ = 10  # at most, in one query for the party's stats
_COPIES_SO_FAR = re.compile(r"(?P<start>(?:.*[,;])? *[0-9]{1,9}[x×]?)(?: +|$)(?P<name>[^,;]*)")
_PLAYERS_SHEETS = (
    select(SheetRow, Membership)
    .join(Membership)
    .where(Membership.campaign_id == bindparam("campaign"), Membership.in_party, EXISTS)
    .where(SheetRow.system == bindparam("system"), SheetRow.owner_id.is_not(None))
    .order_by(Membership.sheet_id)
    .limit(_SHEETS_READ)
)


class Search(NamedTuple):
    """Stands in for a `Suggester` where there is too much to read at once."""

    run: Callable[[Table, str], list[Suggestion]]


Offered = Suggester | Search  # where a field's suggestions come from


def for_text(table: Table, offered: Offered, typed: str) -> list[Suggestion]:
    """Returns the suggestions for what has been typed."""
    if isinstance(offered, Search):
        return offered.run(table, typed)
    return offered(typed)


def characters(table: Table, system: System | None, whose: Whose) -> Offered:
    """Offers characters of that game, or of any, for an option that takes one."""

    def suggest_one(find_names: _FindNames, typed: str) -> list[Suggestion]:
        return [Suggestion(label, label) for label in find_names(typed, MOST)]

    return _from_names(table, _among(table, whose)._replace(system=system), suggest_one)


def several_characters(table: Table, system: System | None, *, with_party: bool) -> Offered:
    """Completes the last name in a `who` option, with groups first.

    With no system it is for any command, so a GM is offered the party and hidden NPCs too.
    """
    offers_everyone = table.is_gm and system is None
    among = Among(
        own=True, others=True, npcs=True, hidden=offers_everyone, system=system, own_elsewhere=False
    )

    def suggest_the_last(find_names: _FindNames, typed: str) -> list[Suggestion]:
        *earlier, last = typed.replace(";", ",").split(",")
        names = find_names(last, MOST + len(earlier))  # those already listed are dropped
        group_names = _numbered_groups(names)
        if offers_everyone or with_party:
            group_names.append(groups.PARTY)
        without_repeats = list(dict.fromkeys(group_names + names))
        return complete_list(typed, without_repeats)

    return _from_names(table, among, suggest_the_last)


def opponents(table: Table, typed: str) -> list[Suggestion]:
    """Completes the last name in a list of who comes into a fight. After a number, that is an NPC to copy."""
    offered = for_text(table, several_characters(table, None, with_party=False), typed)
    match = _COPIES_SO_FAR.fullmatch(typed)
    if not (match and table.is_gm):
        return offered
    names = _search_names(table, Among(npcs=True, hidden=True), match["name"], 4 * MOST)
    # A copy of Wolf 2 is one more Wolf, so the unnumbered and the groups are all that need offering.
    kinds = _numbered_groups(names)
    kinds += [name for name in names if without_number(name) not in kinds]
    lists = [f"{match['start'].strip()} {name}" for name in dict.fromkeys(kinds)]
    return [Suggestion(text, text) for text in lists] + offered


def complete_list(typed: str, names: list[str]) -> list[Suggestion]:
    """Completes the last name of a list, leaving out the names that the list already has."""
    earlier, _, last = typed.replace(";", ",").rpartition(",")
    taken = {fold(name) for name in groups.split_names(earlier, names)}
    start = ""
    if taken:
        start = f"{earlier.strip()}, "
    lists = [start + name for name in suggest(last, names) if fold(name) not in taken]
    return [Suggestion(text, text) for text in lists]


def stats(table: Table, character: str | None, system: System | None, offer: Offer) -> Suggester:
    """Offers what `offer` finds on the sheet of the character that was named, or of the usual one."""
    found = lookup.find(table, character, system)
    rights.require_sight(table, found)
    return offering(offer(found))


def party_stats(table: Table, typed: str, system: System, offer: Offer) -> list[Suggestion]:
    """Suggests what `offer` finds on the party's first few sheets, or else on a few that hold the text."""
    first_few = _read_players(table, _PLAYERS_SHEETS, system)
    found = _offered_by_any(first_few, typed, offer)
    if found or len(first_few) < _SHEETS_READ:
        return found
    holds_text = cast(SheetRow.sheet, Text).icontains(typed.strip(), autoescape=True)
    holders = _read_players(table, _PLAYERS_SHEETS.where(holds_text), system)
    return _offered_by_any(holders, typed, offer)


def campaign_names(table: Table) -> Suggester:
    """Offers the server's campaigns."""
    statement = (
        select(Campaign.name).where(Campaign.server_id == table.caller.server_id).order_by(Campaign.id)
    )
    return offering(dict.fromkeys(table.session.scalars(statement), ""))


def offering(offers: dict[str, str]) -> Suggester:
    """Returns what suggests from those names, each with its few words."""
    return partial(matching, offers=offers)


def matching(typed: str, offers: dict[str, str]) -> list[Suggestion]:
    """Suggests the offered names that hold the text, each labelled with its few words."""
    return [Suggestion(f"{name} {offers[name]}".strip(), name) for name in suggest(typed, offers)]


def entries(character: Character) -> dict[str, str]:
    """Offers every entry on a character's sheet."""
    return dict(character.row.sheet.stats())


def _among(table: Table, whose: Whose) -> Among:
    """Returns the characters that the caller is offered for an option of that kind."""
    gm = table.is_gm
    admin = table.caller.manages_server
    by_whose = {
        "controlled": Among(own=True, others=gm, npcs=gm, hidden=gm),
        "seen": Among(own=True, others=True, npcs=gm, hidden=gm),
        "present": Among(own=True, others=True, npcs=True, hidden=gm, own_last=True),  # a target
        "own": Among(own=True),
        "hidden": Among(hidden=gm),
        "hideable": Among(npcs=gm),
        "disposable": Among(own=True, others=admin, npcs=gm, hidden=gm, others_elsewhere=admin),
    }
    return by_whose[whose]


def _from_names(
    table: Table, among: Among, suggest_from: Callable[[_FindNames, str], list[Suggestion]]
) -> Offered:
    """Reads the characters' names if they all fit on one list, and otherwise leaves them to be searched."""
    everyone = list(name_search.holding(table, "", among, MOST + 1))

    def find_in_memory(typed: str, _most: int) -> list[str]:
        return suggest(typed, everyone)

    def search(later_table: Table, typed: str) -> list[Suggestion]:
        return suggest_from(partial(_search_names, later_table, among), typed)

    if len(everyone) <= MOST:
        return partial(suggest_from, find_in_memory)
    return Search(search)


def _search_names(table: Table, among: Among, typed: str, most: int) -> list[str]:
    """Returns the names to type for the characters whose names hold the text."""
    found = name_search.holding(table, typed, among, most)
    unmarked = typed.partition(" (")[0]  # what follows may be the mark of an NPC, which no stored name has
    if not found and unmarked != typed:
        found = name_search.holding(table, unmarked, among, most)
    return suggest(typed, found)


def _numbered_groups(names: list[str]) -> list[str]:
    """Returns the groups among the names, such as Bandit for Bandit 1 and Bandit 2."""
    sizes = Counter(without_number(name) for name in names if without_number(name) != name)
    return [group_name for group_name, size in sizes.items() if size > 1]


def _read_players(table: Table, statement: Select[SheetRow, Membership], system: System) -> list[Character]:
    rows = table.session.execute(statement, {"campaign": table.campaign.id, "system": system})
    return [Character(*row) for row in rows]


def _offered_by_any(players: list[Character], typed: str, offer: Offer) -> list[Suggestion]:
    """Suggests the names on any of those sheets, without the words on each, which differ by sheet."""
    offers = {}
    for character in players:
        for name in offer(character):
            offers[name] = ""
    return matching(typed, offers)

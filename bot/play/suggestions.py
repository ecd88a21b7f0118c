"""What autocomplete offers. It knows no more than the commands would tell the same person."""

import re
from collections import Counter
from collections.abc import Callable
from typing import Literal

from sqlalchemy import Text, bindparam, cast, select

from bot.play.core import groups, lookup, name_search, rights
from bot.play.core.character import EXISTS, Character
from bot.play.core.name_search import Among
from bot.play.core.table import Table
from bot.records.views import Suggestion
from bot.rules.sheets import System
from bot.store.models import Campaign, Membership, SheetRow
from bot.text.names import fold, suggest

Whose = Literal["controlled", "seen", "present", "own", "hidden", "hideable", "disposable"]
Offer = Callable[[Character], dict[str, str]]  # each name, and a few words on it


MOST = 25  # Discord shows no more
_SHEETS_READ = 10
_PLAYERS_SHEETS = (
    select(SheetRow, Membership)
    .join(Membership)
    .where(Membership.campaign_id == bindparam("campaign"), Membership.in_party, EXISTS)
    .where(SheetRow.system == bindparam("system"), SheetRow.owner_id.is_not(None))
    .order_by(Membership.sheet_id)
    .limit(_SHEETS_READ)
)


def characters(table: Table, typed: str, system: System | None, whose: Whose) -> list[Suggestion]:
    gm, admin = table.is_gm, table.caller.manages_server
    among = {
        "controlled": Among(own=True, others=gm, npcs=gm, hidden=gm),
        "seen": Among(own=True, others=True, npcs=gm, hidden=gm),
        "present": Among(own=True, others=True, npcs=True, hidden=gm, own_last=True),  # a target
        "own": Among(own=True),
        "hidden": Among(hidden=gm),
        "hideable": Among(npcs=gm),
        "disposable": Among(own=True, others=admin, npcs=gm, hidden=gm, others_elsewhere=admin),
    }[whose]
    return [Suggestion(label, label) for label in _names(table, typed, among._replace(system=system))]


def several_characters(table: Table, typed: str, system: System | None) -> list[Suggestion]:
    """With no system it is for any command, so a GM is offered hidden NPCs too. Groups come first."""
    hidden = table.is_gm and system is None
    among = Among(own=True, others=True, npcs=True, hidden=hidden, system=system, own_elsewhere=False)
    *done, last = typed.replace(";", ",").split(",")
    names = _names(table, last, among, MOST + len(done))
    stems = Counter(match[1] for name in names if (match := re.fullmatch("(.+) [0-9]+", name)))
    numbered = [stem for stem, count in stems.items() if count > 1]
    party = [groups.PARTY] if hidden else []
    return one_more(typed, list(dict.fromkeys([*numbered, *party, *names])))


def _names(table: Table, typed: str, among: Among, most: int = MOST) -> list[str]:
    name = typed.partition(" (")[0]  # what follows may be the mark of an NPC, which no stored name has
    found = name_search.holding(table, typed, among, most) or (
        name_search.holding(table, name, among, most) if name != typed else {}
    )
    return suggest(typed, found)


def one_more(typed: str, names: list[str]) -> list[Suggestion]:
    """Completes the last name of a list."""
    done, _, last = typed.replace(";", ",").rpartition(",")
    taken = {fold(name) for name in groups.split_names(done, names)}
    start = f"{done.strip()}, " if taken else ""
    return [Suggestion(start + n, start + n) for n in suggest(last, names) if fold(n) not in taken]


def stats(
    table: Table, typed: str, character: str | None, system: System | None, offer: Offer
) -> list[Suggestion]:
    found = lookup.find(table, character, system)
    rights.require_sight(table, found)
    return matching(typed, offer(found))


def party_stats(table: Table, typed: str, system: System, offer: Offer) -> list[Suggestion]:
    """From the party's first few sheets or, if those have nothing, from a few that hold the text."""
    holding = _PLAYERS_SHEETS.where(cast(SheetRow.sheet, Text).icontains(typed.strip(), autoescape=True))
    for statement in (_PLAYERS_SHEETS, holding):
        rows = table.session.execute(statement, {"campaign": table.campaign.id, "system": system}).all()
        found = matching(typed, {name: "" for row in rows for name in offer(Character(*row))})
        if found or len(rows) < _SHEETS_READ:
            break
    return found


def campaign_names(table: Table, typed: str) -> list[Suggestion]:
    names = select(Campaign.name).where(Campaign.server_id == table.caller.server_id).order_by(Campaign.id)
    return matching(typed, dict.fromkeys(table.session.scalars(names), ""))


def matching(typed: str, offers: dict[str, str]) -> list[Suggestion]:
    return [Suggestion(f"{name} {offers[name]}".strip(), name) for name in suggest(typed, offers)]


def entries(character: Character) -> dict[str, str]:
    return dict(character.row.sheet.stats())

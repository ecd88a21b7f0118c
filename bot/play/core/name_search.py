"""Searches for characters by part of a name, in the database, so that only those found are read."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Integer,
    Select,
    SQLColumnExpression,
    Text,
    bindparam,
    case,
    false,
    literal,
    or_,
    select,
    union_all,
)
from sqlalchemy.orm import aliased

from bot import limits
from bot.play.core.character import MEMBERSHIP_HERE
from bot.play.core.table import Table
from bot.records.log import CharacterRef
from bot.records.views import Listed
from bot.rules.sheets import NPC_MARK, PLAYER_MARK, System
from bot.store.models import Membership, SheetRow
from bot.text.names import unaccented

_OF_SERVER = SheetRow.server_id == bindparam("server")
_OWN = SheetRow.owner_id == bindparam("user")
_PARTY = (Membership.campaign_id == bindparam("campaign")) & Membership.in_party
_OTHER_PLAYERS = SheetRow.owner_id != bindparam("user")
_MOST = bindparam("most", type_=Integer)

_AnySelect = Select[*tuple[Any, ...]]


class Among(NamedTuple):
    """Says which characters to search."""

    own: bool = False  # the caller's
    others: bool = False  # other players'
    npcs: bool = False
    hidden: bool = False  # the hidden NPCs, which `npcs` leaves out
    system: System | None = None
    own_elsewhere: bool = True  # the caller's that are outside this party too
    others_elsewhere: bool = False  # other players' that are outside this party too
    own_last: bool = False  # the caller's are listed after the rest, not before


def starting(table: Table, typed: str, among: Among) -> dict[str, Listed]:
    """Returns every character whose name starts with the text, accents aside, by the name to type."""
    statement = _build_search(among, ranked=False)
    return _run_search(table, statement, f"{_escape_for_like(typed)}%", limits.SHEETS_PER_SERVER)


def holding(table: Table, typed: str, among: Among, most: int) -> dict[str, Listed]:
    """Returns the first `most` characters whose names hold the text, by the name to type.

    Those whose names start with it come first.
    """
    text = _escape_for_like(typed)
    statement = _build_search(among, ranked=bool(text))
    return _run_search(table, statement, f"%{text}%", most)


def name_with_mark(who: CharacterRef) -> str:
    """Returns the name with (NPC) or (player) after it, which tells apart two who share a name."""
    if who.npc:
        return who.name + NPC_MARK
    return who.name + PLAYER_MARK


def _escape_for_like(typed: str) -> str:
    """Returns the text as searches compare it, with a slash before each letter that LIKE treats specially."""
    return unaccented(typed).replace("/", "//").replace("%", "/%").replace("_", "/_")


def _run_search(table: Table, statement: _AnySelect, pattern: str, most: int) -> dict[str, Listed]:
    search_keys = {"gm": table.is_gm, "pattern": pattern, "start": pattern.removeprefix("%"), "most": most}
    by_label = {}
    for row in table.session.connection().execute(statement, table.query_keys() | search_keys):
        who = CharacterRef(row.id, row.name, row.owner_id, row.hidden)
        label = who.name
        if row.namesake is not None:
            label = name_with_mark(who)
        by_label[label] = Listed(who, row.system, bool(row.in_party))
    return by_label


@cache
def _build_search(among: Among, *, ranked: bool) -> _AnySelect:
    """Builds the statement of a search. If it is `ranked`, names that start with the text come first.

    Each group of characters gives its best few ids. Only the best few of all those have their rows read.
    """
    groups = []
    for rank, group in enumerate(_select_groups(among, ranked=ranked)):
        groups.append(select(group.limit(_MOST).subquery(), literal(rank).label("rank")))
    found = union_all(*groups).subquery()
    best = select(found).order_by(found.c.inside, found.c.rank, found.c.id).limit(_MOST).subquery()
    return (
        select(SheetRow.id, SheetRow.name, SheetRow.owner_id, SheetRow.hidden, SheetRow.system)
        .add_columns(Membership.in_party, _select_namesake(among).label("namesake"))
        .join_from(best, SheetRow, SheetRow.id == best.c.id)
        .outerjoin(Membership, MEMBERSHIP_HERE)
        .order_by(best.c.inside, best.c.rank, best.c.id)
    )


def _select_groups(among: Among, *, ranked: bool) -> list[_AnySelect]:
    """Selects the matches in each group of characters, in the order in which the groups are listed."""
    rest = [_select_in_party(among, _rest_of_party(among), ranked=ranked)]
    if among.others and among.others_elsewhere:
        rest.append(_select_in_server(among, _OTHER_PLAYERS, ranked=ranked))
    if not among.own:
        return rest
    if among.own_elsewhere:
        own = _select_in_server(among, _OWN, ranked=ranked)
    else:
        own = _select_in_party(among, _OWN, ranked=ranked)
    if among.own_last:
        return [*rest, own]
    return [own, *rest]


def _rest_of_party(among: Among) -> ColumnElement[bool]:
    """Selects the NPCs and other players' characters that are searched for only in this campaign."""
    kinds: list[SQLColumnExpression[bool]] = []
    if among.others and not among.others_elsewhere:
        kinds.append(_OTHER_PLAYERS)
    if among.npcs:
        kinds.append(SheetRow.owner_id.is_(None) & ~SheetRow.hidden)
    if among.hidden:
        kinds.append(SheetRow.hidden)
    return or_(false(), *kinds)


def _select_matches(among: Among, whose: ColumnElement[bool], *, ranked: bool) -> _AnySelect:
    """Selects a column `inside` for each matching sheet: 1 if its name does not start with the text."""
    inside: ColumnElement[int] = literal(0)
    if ranked:
        inside = case((_name_is_like("start"), 0), else_=1)
    matches = select(inside.label("inside")).where(_name_is_like("pattern"), whose)
    if among.system:
        return matches.where(SheetRow.system == among.system)
    return matches


def _select_in_server(among: Among, whose: ColumnElement[bool], *, ranked: bool) -> _AnySelect:
    matches = _select_matches(among, whose, ranked=ranked).add_columns(SheetRow.id).where(_OF_SERVER)
    if ranked:
        matches = matches.order_by("inside")
    return matches.order_by(SheetRow.owner_id, SheetRow.id)


def _select_in_party(among: Among, whose: ColumnElement[bool], *, ranked: bool) -> _AnySelect:
    # Not a join, which PostgreSQL may start from every sheet of every server.
    matches = _select_matches(among, whose, ranked=ranked)
    inside = matches.where(SheetRow.id == Membership.sheet_id).scalar_subquery()
    members = select(inside.label("inside"), Membership.sheet_id.label("id"))
    members = members.where(_PARTY, inside.is_not(None))
    if ranked:
        members = members.order_by("inside")
    return members.order_by(Membership.sheet_id)


def _name_is_like(parameter: str) -> ColumnElement[bool]:
    return SheetRow.unaccented.like(bindparam(parameter, type_=Text), escape="/")


def _select_namesake(among: Among) -> ColumnElement[int]:
    """Selects the id of another character of the same name that the caller knows of."""
    namesake = aliased(SheetRow)
    membership = aliased(Membership)
    membership_here = (membership.sheet_id == namesake.id) & (membership.campaign_id == bindparam("campaign"))
    known_elsewhere = namesake.owner_id == bindparam("user")
    if among.others_elsewhere:
        known_elsewhere = namesake.owner_id.is_not(None)
    return (
        select(namesake.id)
        .outerjoin(membership, membership_here)
        .where(namesake.server_id == SheetRow.server_id, namesake.folded == SheetRow.folded)
        .where(namesake.id != SheetRow.id)
        .where(membership.in_party | known_elsewhere, ~namesake.hidden | bindparam("gm", type_=Boolean))
        .limit(1)
        .scalar_subquery()
    )

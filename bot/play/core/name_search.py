"""Searching characters by part of a name, in the database, so that only those found are read."""

from functools import cache
from typing import Any, NamedTuple

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Integer,
    Select,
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
_MOST = bindparam("most", type_=Integer)


class Among(NamedTuple):
    """Which characters to search."""

    own: bool = False  # the caller's
    others: bool = False  # other players'
    npcs: bool = False
    hidden: bool = False  # the hidden NPCs, which `npcs` leaves out
    system: System | None = None
    own_elsewhere: bool = True  # those outside this party too
    others_elsewhere: bool = False
    own_last: bool = False


def starting(table: Table, typed: str, among: Among) -> dict[str, Listed]:
    """All whose names start so, accents aside. Keyed by the name to type."""
    return _found(table, _statement(among, ranked=False), f"{_escaped(typed)}%", limits.SHEETS_PER_SERVER)


def holding(table: Table, typed: str, among: Among, most: int) -> dict[str, Listed]:
    """The first few whose names hold the text, those that start with it ahead of the rest."""
    text = _escaped(typed)
    return _found(table, _statement(among, ranked=bool(text)), f"%{text}%", most)


def marked(who: CharacterRef) -> str:
    """For where an NPC and a player's character share a name."""
    return who.name + (NPC_MARK if who.npc else PLAYER_MARK)


def _escaped(typed: str) -> str:
    return "".join(f"/{letter}" if letter in "/%_" else letter for letter in unaccented(typed))


def _found(table: Table, statement: Select[Any], pattern: str, most: int) -> dict[str, Listed]:
    keys = {"server": table.caller.server_id, "user": table.caller.user_id, "campaign": table.campaign.id}
    keys_and_text = keys | {"gm": table.is_gm, "pattern": pattern, "start": pattern[1:], "most": most}
    found = {}
    for row in table.session.connection().execute(statement, keys_and_text):
        who = CharacterRef(row.id, row.name, row.owner_id, row.hidden)
        found[marked(who) if row.twin else who.name] = Listed(who, row.system, bool(row.in_party))
    return found


@cache
def _statement(among: Among, *, ranked: bool) -> Select[Any]:
    others = SheetRow.owner_id != bindparam("user")
    kinds = [
        (among.others and not among.others_elsewhere, others),
        (among.npcs, SheetRow.owner_id.is_(None) & ~SheetRow.hidden),
        (among.hidden, SheetRow.hidden),
    ]
    rest = [_in_party(among, or_(false(), *(kind for wanted, kind in kinds if wanted)), ranked)]
    rest += [_in_server(among, others, ranked)] if among.others and among.others_elsewhere else []
    own = [(_in_server if among.own_elsewhere else _in_party)(among, _OWN, ranked)] if among.own else []
    groups = (group.limit(_MOST).subquery() for group in (rest + own if among.own_last else own + rest))
    found = union_all(*(select(g, literal(n).label("rank")) for n, g in enumerate(groups))).subquery()
    best = select(found).order_by(found.c.inside, found.c.rank, found.c.id).limit(_MOST).subquery()
    return (
        select(SheetRow.id, SheetRow.name, SheetRow.owner_id, SheetRow.hidden, SheetRow.system)
        .add_columns(Membership.in_party, _twin(among).label("twin"))
        .join_from(best, SheetRow, SheetRow.id == best.c.id)
        .outerjoin(Membership, MEMBERSHIP_HERE)
        .order_by(best.c.inside, best.c.rank, best.c.id)
    )


def _matches(among: Among, whose: ColumnElement[bool], ranked: bool) -> Select[Any]:
    """`inside` is 1 if the name holds the text but does not start with it."""
    inside = case((_like("start"), 0), else_=1) if ranked else literal(0)
    matches = select(inside.label("inside")).where(_like("pattern"), whose)
    return matches.where(SheetRow.system == among.system) if among.system else matches


def _in_server(among: Among, whose: ColumnElement[bool], ranked: bool) -> Select[*tuple[Any, ...]]:
    matches = _matches(among, whose, ranked).add_columns(SheetRow.id).where(_OF_SERVER)
    return matches.order_by(*["inside"] * ranked, SheetRow.owner_id, SheetRow.id)


def _in_party(among: Among, whose: ColumnElement[bool], ranked: bool) -> Select[*tuple[Any, ...]]:
    # Not a join, which PostgreSQL may start from every sheet of every server.
    inside = _matches(among, whose, ranked).where(SheetRow.id == Membership.sheet_id).scalar_subquery()
    members = select(inside.label("inside"), Membership.sheet_id.label("id")).where(
        _PARTY, inside.is_not(None)
    )
    return members.order_by(*["inside"] * ranked, Membership.sheet_id)


def _like(parameter: str) -> ColumnElement[bool]:
    return SheetRow.unaccented.like(bindparam(parameter, type_=Text), escape="/")


def _twin(among: Among) -> ColumnElement[int]:
    """Another character of the same name that the caller knows of."""
    twin, place = aliased(SheetRow), aliased(Membership)
    here = (place.sheet_id == twin.id) & (place.campaign_id == bindparam("campaign"))
    known = place.in_party | (
        twin.owner_id.is_not(None) if among.others_elsewhere else twin.owner_id == bindparam("user")
    )
    return (
        select(twin.id)
        .outerjoin(place, here)
        .where(twin.server_id == SheetRow.server_id, twin.folded == SheetRow.folded, twin.id != SheetRow.id)
        .where(known, ~twin.hidden | bindparam("gm", type_=Boolean))
        .limit(1)
        .scalar_subquery()
    )

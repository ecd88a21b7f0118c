"""The one way from a typed name to a character. A hidden NPC does not exist for a player."""

import re
from collections import Counter
from collections.abc import Collection, Iterable

from sqlalchemy import Integer, Text, bindparam, func, select, union
from sqlalchemy.orm import Session

from bot.errors import Refusal
from bot.play.core import name_search
from bot.play.core.character import CHARACTERS, EXISTS, MEMBERSHIP_HERE, Character
from bot.play.core.name_search import Among
from bot.play.core.table import Table
from bot.records.log import CharacterRef
from bot.records.views import Listed
from bot.rules.condition import Condition
from bot.rules.sheets import NPC_MARK, PLAYER_MARK, System
from bot.store.models import Membership, SheetRow
from bot.text.names import fold, listed, pick, quoted, starting_with

MOST_LISTED = 12
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")

_OF_SERVER = SheetRow.server_id == bindparam("server")
_OWN = _OF_SERVER & (SheetRow.owner_id == bindparam("user"))
_PLAYER_OR_NPC_HERE = SheetRow.campaign_id.is_(None) | (SheetRow.campaign_id == bindparam("campaign"))
_PARTY = (Membership.campaign_id == bindparam("campaign")) & Membership.in_party

_BY_NAME = CHARACTERS.where(_OF_SERVER, SheetRow.folded == bindparam("folded"), _PLAYER_OR_NPC_HERE)
_BY_IDS = CHARACTERS.where(SheetRow.id.in_(bindparam("ids", expanding=True)))
_OWN_SHEETS = CHARACTERS.where(_OWN, EXISTS)
_FITS = SheetRow.system == func.coalesce(bindparam("system", type_=Text), SheetRow.system)
_OWN_IDS = select(SheetRow.id).where(_OWN, SheetRow.unaccented.is_not(None), _FITS).correlate(None)
_CHOSEN_FIRST = func.coalesce(Membership.chosen_in, 0).desc(), Membership.sheet_id
_MOST = bindparam("most", type_=Integer)
_OWN_HERE = CHARACTERS.where(
    SheetRow.id.in_(_OWN_IDS.join(Membership).where(_PARTY).order_by(*_CHOSEN_FIRST).limit(_MOST))
).order_by(*_CHOSEN_FIRST)
_OWN_ANYWHERE = CHARACTERS.where(SheetRow.id.in_(_OWN_IDS.limit(_MOST))).order_by(SheetRow.id)
_MEMBERS = select(SheetRow, Membership).join(Membership).where(_PARTY, EXISTS).order_by(Membership.sheet_id)
_LISTED = (
    select(SheetRow.id, SheetRow.name, SheetRow.owner_id, SheetRow.hidden)
    .add_columns(SheetRow.system, Membership.in_party)
    .outerjoin(Membership, MEMBERSHIP_HERE)
    .where(EXISTS)
    .order_by(SheetRow.id)
)
_IN_VIEW = _LISTED.where(
    SheetRow.id.in_(union(select(Membership.sheet_id).where(_PARTY), select(SheetRow.id).where(_OWN)))
)
_IN_SERVER = _LISTED.where(_OF_SERVER, _PLAYER_OR_NPC_HERE)


def find(
    table: Table, typed: str | None, system: System | None = None, *, anyones: bool = False
) -> Character:
    """The character named, or the caller's usual one. `anyones` lets a prefix reach outside the party."""
    if typed and fold(typed):
        if character := _exactly(table, typed):
            return character
        if mention := _MENTION.fullmatch(typed.strip()):
            return _played_by(table, int(mention[1]), system)
        return _by_prefix(table, typed, system, anyones)
    if character := usual(table, system):
        return character
    kind = f"{system.title()} sheet" if system else "sheet"
    raise Refusal(f"You have no {kind} in this server. Make one with /sheet create, or name a character.")


def usual(table: Table, system: System | None) -> Character | None:
    """The caller's fitting sheet that is in play here. Refuses if that could be any of several."""
    if len(own := candidates(table, system, 2)) <= 1:
        return own[0] if own else None
    raise Refusal(
        f"Which character: {_choices(candidates(table, system))}? "
        "Give the character option, or choose once with /sheet use."
    )


def candidates(table: Table, system: System | None, most: int = MOST_LISTED + 1) -> list[Character]:
    """Of the caller's fitting sheets: the one last chosen here, else those in this party, else any."""
    keys = _keys(table) | {"system": system, "most": most}
    return _in_play(table, keys) or [Character(*row) for row in table.session.execute(_OWN_ANYWHERE, keys)]


def _in_play(table: Table, keys: dict[str, object]) -> list[Character]:
    here = [Character(*row) for row in table.session.execute(_OWN_HERE, keys)]
    return here[:1] if here and here[0].membership and here[0].membership.chosen_in else here


def _choices(characters: list[Character]) -> str:
    names = [character.name for character in characters[:MOST_LISTED]]
    return listed(names + ["another"] * (len(characters) > MOST_LISTED), "or", MOST_LISTED + 1)


def own_sheets(table: Table) -> list[Character]:
    rows = table.session.execute(_OWN_SHEETS, _keys(table))
    return sorted((Character(*row) for row in rows), key=lambda character: character.row.id)


def members(table: Table) -> list[Character]:
    """The party and the NPCs, hidden or not."""
    return members_of(table.session, table.campaign.id)


def members_of(session: Session, campaign_id: int) -> list[Character]:
    return [Character(*row) for row in session.execute(_MEMBERS, {"campaign": campaign_id})]


def by_ids(table: Table, ids: Collection[int]) -> dict[int, Character]:
    """Deleted characters included."""
    rows = table.session.execute(_BY_IDS, _keys(table) | {"ids": list(ids)})
    return {row.id: Character(row, membership) for row, membership in rows}


def by_id(table: Table, sheet_id: int | None) -> Character:
    """Returns a character that still exists. None is the id that an entry has for one that was erased."""
    character = None
    if sheet_id is not None:
        character = by_ids(table, [sheet_id]).get(sheet_id)
    if not character or character.deleted or character.row.server_id != table.caller.server_id:
        raise Refusal("That character has been deleted. /sheet list shows the others.")
    return character


def conditions(table: Table) -> dict[int, Condition]:
    """By sheet id, each in this campaign that is not whole. It reads no sheet, since those can be large."""
    here = Membership.campaign_id == table.campaign.id, Membership.condition.is_not(None)
    rows = table.session.execute(select(Membership.sheet_id, Membership.condition).where(*here))
    return {sheet_id: condition for sheet_id, condition in rows if condition}


def in_view(table: Table, *, anyones: bool = False) -> list[Listed]:
    """The party, the NPCs the caller may know of, and the caller's own sheets."""
    rows = table.session.connection().execute(_IN_SERVER if anyones else _IN_VIEW, _keys(table))
    gm = table.is_gm
    return [
        Listed(CharacterRef(sheet_id, name, owner_id, hidden), system, bool(in_party))
        for sheet_id, name, owner_id, hidden, system, in_party in rows
        if gm or not hidden
    ]


def labelled(characters: Iterable[Listed]) -> dict[str, Listed]:
    """Keyed by the name to type. Where two share a name, that ends in (NPC) or (player)."""
    pairs = [(fold(character.who.name), character) for character in characters]
    uses = Counter(folded for folded, _ in pairs)
    return {name_search.marked(c.who) if uses[folded] > 1 else c.who.name: c for folded, c in pairs}


def _exactly(table: Table, typed: str) -> Character | None:
    folded, npc = fold(typed), None
    for mark, marks_npc in ((NPC_MARK, True), (PLAYER_MARK, False)):
        if folded.endswith(mark.casefold()):
            folded, npc = folded.removesuffix(mark.casefold()), marks_npc
    rows = table.session.execute(_BY_NAME, _keys(table) | {"folded": folded})
    found = [Character(*row) for row in rows]
    found = [c for c in found if npc in (None, c.npc) and (table.is_gm or not c.row.hidden)]
    seen = [c for c in found if c.in_party or c.row.owner_id == table.caller.user_id]
    if len(seen) > 1:
        choices = listed(sorted(name_search.marked(c.who) for c in seen), "or")
        raise Refusal(f"Which {quoted(typed)}: {choices}? Type it that way, or pick it from the list.")
    return next(iter(seen or found), None)


def _played_by(table: Table, user_id: int, system: System | None) -> Character:
    """That player's only fitting character here, else the one they chose last."""
    keys = _keys(table) | {"user": min(user_id, 2**63 - 1), "most": MOST_LISTED + 1}
    found = _in_play(table, keys | {"system": system})
    if not found and user_id == table.caller.user_id:
        found = candidates(table, system)
    if not found:
        found = _in_play(table, keys | {"system": None})
    if not found:
        raise Refusal(
            f"That player has no character in {table.campaign.name}. /sheet list shows who is here."
        )
    if len(found) > 1:
        raise Refusal(f"Which of that player's characters: {_choices(found)}? Name one.")
    return found[0]


def _by_prefix(table: Table, typed: str, system: System | None, anyones: bool) -> Character:
    among = Among(own=True, others=True, npcs=True, hidden=table.is_gm, others_elsewhere=anyones)
    everyone = name_search.starting(table, typed, among)
    if not starting_with(typed, everyone):  # the refusal suggests the closest of all the names
        everyone = labelled(in_view(table, anyones=anyones))
    fitting = [label for label, character in everyone.items() if system in (None, character.system)]
    label = pick(
        typed,
        fitting if starting_with(typed, fitting) else everyone,
        "character",
        "/sheet list shows who is here, and /sheet create adds one.",
    )
    return by_id(table, everyone[label].who.id)


def _keys(table: Table) -> dict[str, object]:
    return {"server": table.caller.server_id, "user": table.caller.user_id, "campaign": table.campaign.id}

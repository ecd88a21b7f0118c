"""Finds characters, by a typed name or by id. A hidden NPC does not exist for a player."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping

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
from bot.store.models import EntryRow, Membership, SheetRow
from bot.text.names import fold, listed, pick, quoted, starting_with

MOST_LISTED = 12  # names in a refusal that asks which character was meant
_LARGEST_ID = 2**63 - 1  # that the database can compare
_MENTION = re.compile(r"<@!?([0-9]{1,20})>")
# Folded. Servers hold sheets of these names from when /help suggested them.
_EXAMPLE_NAMES = ("example", "flux example", "degree example", "effort example")

_OF_SERVER = SheetRow.server_id == bindparam("server")
_OWN = _OF_SERVER & (SheetRow.owner_id == bindparam("user"))
_PLAYER_OR_NPC_HERE = SheetRow.campaign_id.is_(None) | (SheetRow.campaign_id == bindparam("campaign"))
_PARTY = (Membership.campaign_id == bindparam("campaign")) & Membership.in_party

_BY_NAME = CHARACTERS.where(_OF_SERVER, SheetRow.folded == bindparam("folded"), _PLAYER_OR_NPC_HERE)
_BY_IDS = CHARACTERS.where(SheetRow.id.in_(bindparam("ids", expanding=True)))
_OWN_SHEETS = CHARACTERS.where(_OWN, EXISTS)
_PLAYS_SYSTEM = SheetRow.system == func.coalesce(bindparam("system", type_=Text), SheetRow.system)
# `unaccented` is None for a deleted sheet, as `folded` is, and the index of names holds it.
_OWN_IDS = select(SheetRow.id).where(_OWN, SheetRow.unaccented.is_not(None), _PLAYS_SYSTEM).correlate(None)
_IS_EXAMPLE = SheetRow.folded.in_(_EXAMPLE_NAMES)
_CHOSEN_FIRST = func.coalesce(Membership.chosen_in, 0).desc(), _IS_EXAMPLE, Membership.sheet_id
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
    table: Table, typed: str | None, system: System | None = None, *, whole_server: bool = False
) -> Character:
    """Returns the character that was named, or the caller's usual one if none was.

    A name may be whole, an @mention of its player, or a prefix. `whole_server` lets a prefix reach other
    players' characters outside the party.
    """
    if not typed or not fold(typed):
        return _require_usual(table, system)
    character = _by_whole_name(table, typed)
    if character:
        return character
    mention = _MENTION.fullmatch(typed.strip())
    if mention:
        return _played_by(table, int(mention[1]), system)
    return _by_prefix(table, typed, system, whole_server=whole_server)


def usual(table: Table, system: System | None) -> Character | None:
    """Returns the caller's character of that game that is in play here, or None if they have none.

    Refuses if it could be any of several.
    """
    own = candidates(table, system, most=2)
    if not own:
        return None
    if len(own) == 1:
        return own[0]
    raise Refusal(
        f"Which character: {_list_choices(candidates(table, system))}? Choose once with /sheet use.",
        if_typed="For one command, give the character option.",
    )


def candidates(table: Table, system: System | None, most: int = MOST_LISTED + 1) -> list[Character]:
    """Returns the caller's characters of that game that a command with no name could mean.

    That is the one they last chose here, or else those in this party, or else all of theirs.
    """
    in_play = _in_play(table, table.caller.user_id, system, most)
    if in_play:
        return in_play
    rows = table.session.execute(_OWN_ANYWHERE, table.query_keys() | {"system": system, "most": most})
    return [Character(*row) for row in rows]


def is_example(character: Character) -> bool:
    """Says whether it is a player's sheet that was made to try the bot out, going by its name."""
    return not character.npc and character.row.folded in _EXAMPLE_NAMES


def examples_of(table: Table, owner_id: int) -> list[Character]:
    """Returns that player's sheets that are examples."""
    rows = table.session.execute(_OWN_SHEETS.where(_IS_EXAMPLE), table.query_keys() | {"user": owner_id})
    return [Character(*row) for row in rows]


def own_sheets(table: Table) -> list[Character]:
    """Returns the caller's characters in this server, in the order of their ids."""
    rows = table.session.execute(_OWN_SHEETS, table.query_keys())
    characters = [Character(*row) for row in rows]
    return sorted(characters, key=lambda character: character.row.id)


def members(table: Table) -> list[Character]:
    """Returns this campaign's party and its NPCs, hidden or not."""
    return members_of(table.session, table.campaign.id)


def members_of(session: Session, campaign_id: int) -> list[Character]:
    """Returns a campaign's party and its NPCs, hidden or not."""
    return [Character(*row) for row in session.execute(_MEMBERS, {"campaign": campaign_id})]


def by_ids(table: Table, ids: Collection[int]) -> dict[int, Character]:
    """Returns the characters with those sheet ids, by id, even if they have been deleted."""
    fighters = table.loaded.fighters or {}
    if all(sheet_id in fighters for sheet_id in ids):
        return {sheet_id: Character(*fighters[sheet_id]) for sheet_id in sorted(ids)}
    rows = table.session.execute(_BY_IDS, table.query_keys() | {"ids": list(ids)})
    return {row.id: Character(row, membership) for row, membership in rows}


def by_id(table: Table, sheet_id: int | None) -> Character:
    """Returns a character that still exists. None is the id that an entry has for one that was erased."""
    character = None
    if sheet_id is not None:
        character = by_ids(table, [sheet_id]).get(sheet_id)
    if not character or character.is_deleted or character.row.server_id != table.caller.server_id:
        raise Refusal("That character has been deleted. /sheet list shows the others.")
    return character


def pick_sides(
    entry: EntryRow, characters: Mapping[int, Character]
) -> tuple[Character | None, list[Character | None]]:
    """Picks an entry's character and its targets from those read by id. One that was erased is None."""
    sides = [
        characters.get(sheet_id) if sheet_id else None for sheet_id in (entry.sheet_id, *entry.target_ids)
    ]
    return sides[0], sides[1:]


def conditions(table: Table) -> dict[int, Condition]:
    """Returns each condition in this campaign that is not whole, by sheet id.

    It reads no sheet, since those can be large.
    """
    statement = select(Membership.sheet_id, Membership.condition).where(
        Membership.campaign_id == table.campaign.id, Membership.condition.is_not(None)
    )
    return {sheet_id: condition for sheet_id, condition in table.session.execute(statement) if condition}


def in_view(table: Table, *, whole_server: bool = False) -> list[Listed]:
    """Lists the party, the NPCs that the caller may know of, and the caller's own characters.

    `whole_server` adds the server's other players' characters.
    """
    statement = _IN_SERVER if whole_server else _IN_VIEW
    rows = table.session.connection().execute(statement, table.query_keys())
    is_gm = table.is_gm
    characters = []
    for sheet_id, name, owner_id, hidden, system, in_party in rows:
        if is_gm or not hidden:
            characters.append(Listed(CharacterRef(sheet_id, name, owner_id, hidden), system, bool(in_party)))
    return characters


def labelled(characters: Iterable[Listed]) -> dict[str, Listed]:
    """Returns the characters by the name to type, which ends in (NPC) or (player) if two share a name."""
    with_folded_names = [(character, fold(character.who.name)) for character in characters]
    uses = Counter(folded for _, folded in with_folded_names)
    by_label = {}
    for character, folded in with_folded_names:
        if uses[folded] > 1:
            by_label[name_search.name_with_mark(character.who)] = character
        else:
            by_label[character.who.name] = character
    return by_label


def _require_usual(table: Table, system: System | None) -> Character:
    character = usual(table, system)
    if character:
        return character
    kind = "sheet"
    if system:
        kind = f"{system.title()} sheet"
    way_to_make = "Use /play to make one"
    if candidates(table, None, most=1):  # which /play would open instead
        way_to_make = "Tap Make a character on /help"
    raise Refusal(f"You have no {kind} in this server. {way_to_make}, or name a character.")


def _in_play(table: Table, owner_id: int, system: System | None, most: int) -> list[Character]:
    """Returns the character of that game that a player last chose here, or else all theirs in the party.

    Among those, an example counts only if there is no other.
    """
    keys = table.query_keys() | {"user": owner_id, "system": system, "most": most}
    characters = [Character(*row) for row in table.session.execute(_OWN_HERE, keys)]
    if characters and characters[0].was_chosen:
        return characters[:1]
    real = [character for character in characters if not is_example(character)]
    return real or characters


def _list_choices(characters: list[Character]) -> str:
    """Returns the names as "A, B or C", ending in "another" if there are too many to list."""
    names = [character.name for character in characters[:MOST_LISTED]]
    if len(characters) > MOST_LISTED:
        names.append("another")
    return listed(names, "or", most=MOST_LISTED + 1)


def _by_whole_name(table: Table, typed: str) -> Character | None:
    """Returns the character of exactly that name, preferring one who is here or is the caller's own."""
    folded, wants_npc = _split_mark(fold(typed))
    rows = table.session.execute(_BY_NAME, table.query_keys() | {"folded": folded})
    found = [Character(*row) for row in rows]
    if wants_npc is not None:
        found = [character for character in found if character.npc == wants_npc]
    if not table.is_gm:
        found = [character for character in found if not character.row.hidden]
    if not found:
        return None
    user_id = table.caller.user_id
    preferred = [character for character in found if character.in_party or character.row.owner_id == user_id]
    if len(preferred) > 1:
        choices = listed(sorted(name_search.name_with_mark(character.who) for character in preferred), "or")
        raise Refusal(f"Which {quoted(typed)}: {choices}? Type it that way, or pick it from the list.")
    if preferred:
        return preferred[0]
    return found[0]


def _split_mark(folded: str) -> tuple[str, bool | None]:
    """Takes (NPC) or (player) off a name, and says whether it asked for an NPC. No mark gives None."""
    wants_npc = None
    if folded.endswith(NPC_MARK.casefold()):
        folded = folded.removesuffix(NPC_MARK.casefold())
        wants_npc = True
    if folded.endswith(PLAYER_MARK.casefold()):
        folded = folded.removesuffix(PLAYER_MARK.casefold())
        wants_npc = False
    return folded, wants_npc


def _played_by(table: Table, user_id: int, system: System | None) -> Character:
    """Returns the character that a player has in play here, preferring one of that game."""
    owner_id = min(user_id, _LARGEST_ID)
    found = _in_play(table, owner_id, system, MOST_LISTED + 1)
    if not found and user_id == table.caller.user_id:
        found = candidates(table, system)
    if not found:
        found = _in_play(table, owner_id, None, MOST_LISTED + 1)
    if not found:
        raise Refusal(
            f"That player has no character in {table.campaign.name}. /sheet list shows who is here."
        )
    if len(found) > 1:
        raise Refusal(f"Which of that player's characters: {_list_choices(found)}? Name one.")
    return found[0]


def _by_prefix(table: Table, typed: str, system: System | None, *, whole_server: bool) -> Character:
    """Returns the only character whose name starts with the text, preferring those of that game."""
    among = Among(own=True, others=True, npcs=True, hidden=table.is_gm, others_elsewhere=whole_server)
    by_label = name_search.starting(table, typed, among)
    if not starting_with(typed, by_label):  # the refusal suggests the closest of all the names
        by_label = labelled(in_view(table, whole_server=whole_server))
    labels = [label for label, character in by_label.items() if system in (None, character.system)]
    if not starting_with(typed, labels):
        labels = list(by_label)
    label = pick(typed, labels, "character", "/sheet list shows who is here, and /sheet create adds one.")
    return by_id(table, by_label[label].who.id)

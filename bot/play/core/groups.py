"""Reads a `who` option, which lists characters and groups.

The group `party` is the party, and the group `Bandit` is Bandit 1, Bandit 2 and so on. A hidden NPC called
Bandit is the original of those, and gives way to them.
"""

import re
from collections.abc import Callable, Sequence

from sqlalchemy import ColumnElement, select

from bot import limits
from bot.errors import Refusal
from bot.play.core import lookup
from bot.play.core.character import EXISTS, Character
from bot.play.core.table import Table
from bot.rules.sheets import System
from bot.store.models import Membership, SheetRow
from bot.text.names import fold, quoted, without_number

PARTY = "party"
_COUNT_FIRST = re.compile("(?P<count>[0-9]{1,9})(?: ?[x×])? +(?P<name>.+)")  # 3 Wolf
_COUNT_LAST = re.compile("(?P<name>.+?) +[x×] ?(?P<count>[0-9]{1,9})")  # Wolf × 3
_SEPARATOR = re.compile("[,;]")

Fits = Callable[[Character], bool]  # says whether a command can act on a character
MakeCopies = Callable[[str, int], list[Character]]  # takes the original's name as it was typed, and how many


def one_or_several(
    table: Table, typed: str | None, who: str | None, fits: Fits | None = None
) -> list[Character]:
    """Returns the characters that a command's `who` option names, or else the one that `character` means."""
    require_not_both(typed, who)
    if who and fold(who):
        return named(table, who, fits=fits)
    return [lookup.find(table, typed)]


def require_not_both(typed: str | None, who: str | None) -> None:
    """Refuses a command that has both its `character` and its `who` option."""
    if fold(typed or "") and fold(who or ""):
        raise Refusal("Give character or who, not both. The who option takes several names, split by commas.")


def only_one(characters: Sequence[Character]) -> Character | None:
    """Returns the character that a log entry is about, or None if there are several."""
    if len(characters) == 1:
        return characters[0]
    return None


def named(
    table: Table,
    who: str,
    system: System | None = None,
    fits: Fits | None = None,
    *,
    make_copies: MakeCopies | None = None,
) -> list[Character]:
    """Returns the characters that a `who` option names, each once.

    A group gives only its members that pass `fits`. A character that is named by itself is not checked.
    If any is a hidden NPC, that is noted on the table, so that the command's card does not tell of it.
    With `make_copies`, a name such as `3 Wolf` that is nobody's gives that many new NPCs.
    """
    found = {character.row.id: character for character in each_named(table, who, system, fits, make_copies)}
    if not found:
        raise Refusal("The who option names nobody. Give names split by commas, or leave it out.")
    return list(found.values())


def each_named(
    table: Table, who: str, system: System | None, fits: Fits | None, make_copies: MakeCopies | None = None
) -> list[Character]:
    """Works like `named`, but keeps a character that is named twice, and may return nobody."""
    found: list[Character] = []
    for name in split_names(who, _names_with_separators(table, who)):
        copies = _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
        if make_copies and copies and not _is_in_use(table, name):
            found += make_copies(copies["name"], int(copies["count"]))
        else:
            found += _characters_called(table, name, system, fits)
        if len({character.row.id for character in found}) > limits.CHARACTERS_AT_ONCE:
            raise Refusal(f"That is more than {limits.CHARACTERS_AT_ONCE} characters. Name fewer at a time.")
    if any(character.row.hidden for character in found):
        table.named_a_hidden_npc = True
    return found


def party(table: Table) -> list[Character]:
    """Returns the players' characters in this campaign."""
    statement = (
        select(SheetRow, Membership)
        .join(Membership)
        .where(SheetRow.owner_id.is_not(None), EXISTS)
        .where(Membership.campaign_id == table.campaign.id, Membership.in_party)
        .order_by(Membership.sheet_id)
    )
    return [Character(*row) for row in table.session.execute(statement)]


def split_names(text: str, known: list[str]) -> list[str]:
    """Splits a list of names at commas and semicolons, and after each @mention.

    A known name such as "Oru, the Quiet" is kept whole. To find those the text is folded, so when any
    known name holds a separator, all the names come back in lower case.
    """
    kept_whole = [re.escape(fold(name)) for name in known if _SEPARATOR.search(name)]
    kept_whole.sort(key=len, reverse=True)  # one may begin with another
    if kept_whole:
        text = fold(text)
    patterns = [rf" ?{name} ?(?=[,;]|$)" for name in kept_whole]
    patterns.append(r" *<@!?[0-9]+>")
    patterns.append("[^,;]+")
    names = [name.strip() for name in re.findall("|".join(patterns), text)]
    return [name for name in names if name]


def _names_with_separators(table: Table, who: str) -> list[str]:
    """Returns the names here that hold a comma or a semicolon, if `who` could hold one of them."""
    if not _SEPARATOR.search(who):
        return []
    has_separator = SheetRow.name.contains(",") | SheetRow.name.contains(";")
    return list(_names_in_view(table, has_separator).values())


def _characters_called(table: Table, name: str, system: System | None, fits: Fits | None) -> list[Character]:
    """Returns the fitting members of the group of that name, or else the one character that it names."""
    group = _find_group(table, name)
    if group is None:
        return [lookup.find(table, name, system)]
    if fits:
        group = [member for member in group if fits(member)]
    if not group:
        raise Refusal(f"Nobody in {quoted(name)} fits this command. /sheet list shows who is here.")
    return group


def _is_in_use(table: Table, name: str) -> bool:
    """Says whether it is the name of a character or a group here, or the start of one."""
    return bool(_names_in_view(table, SheetRow.folded.startswith(fold(name), autoescape=True)))


def _find_group(table: Table, name: str) -> list[Character] | None:
    """Returns a group's members, or None if it is no group. A character in view of that very name wins."""
    group_name = fold(name)
    names = _names_in_view(table, SheetRow.folded.startswith(group_name, autoescape=True))
    namesake_ids = []
    numbered_ids = []
    for sheet_id, found in names.items():
        if fold(found) == group_name:
            namesake_ids.append(sheet_id)
        elif without_number(fold(found)) == group_name:
            numbered_ids.append(sheet_id)
    if namesake_ids and not (numbered_ids and _are_hidden(table, namesake_ids)):
        return None
    if group_name == PARTY and not namesake_ids:
        return party(table)
    # One more than the limit is enough for `named` to refuse.
    members = lookup.by_ids(table, numbered_ids[: limits.CHARACTERS_AT_ONCE + 1])
    if not members:
        return None
    return [members[sheet_id] for sheet_id in sorted(members)]


def _are_hidden(table: Table, sheet_ids: list[int]) -> bool:
    return all(table.session.scalars(select(SheetRow.hidden).where(SheetRow.id.in_(sheet_ids))).all())


def _names_in_view(table: Table, matching: ColumnElement[bool]) -> dict[int, str]:
    """Returns the names, by sheet id, of the matching characters here whom the caller may know of."""
    statement = (
        select(SheetRow.id, SheetRow.name)
        .join(Membership)
        .where(matching, EXISTS)
        .where(Membership.campaign_id == table.campaign.id, Membership.in_party)  # NPCs have that too
    )
    if not table.is_gm:
        statement = statement.where(~SheetRow.hidden)
    return {row.id: row.name for row in table.session.execute(statement)}

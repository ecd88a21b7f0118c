"""From a `who` option to characters. In it, `party` is the party, and `Bandit` is Bandit 1, 2 and so on."""

import re
from collections.abc import Callable

from sqlalchemy import ColumnElement, select

from bot import limits
from bot.errors import Refusal
from bot.play.core import lookup
from bot.play.core.character import EXISTS, Character
from bot.play.core.table import Table
from bot.rules.sheets import System
from bot.store.models import Membership, SheetRow
from bot.text.names import fold, quoted

PARTY = "party"


def named(
    table: Table, who: str, system: System | None = None, fits: Callable[[Character], bool] = lambda _: True
) -> list[Character]:
    """A group gives only those of its members that `fits`. Whoever is named is the caller's to check."""
    found: dict[int, Character] = {}
    with_commas = SheetRow.name.contains(",") | SheetRow.name.contains(";")
    known = list(_in_view(table, with_commas).values()) if re.search("[,;]", who) else []
    for name in split_names(who, known):
        group = _group(table, name)
        if group is not None and not (group := [member for member in group if fits(member)]):
            raise Refusal(f"Nobody in {quoted(name)} fits this command. /sheet list shows who is here.")
        found |= {character.row.id: character for character in group or [lookup.find(table, name, system)]}
        if len(found) > limits.CHARACTERS_AT_ONCE:
            raise Refusal(f"That is more than {limits.CHARACTERS_AT_ONCE} characters. Name fewer at a time.")
    if not found:
        raise Refusal("The who option names nobody. Give names split by commas, or leave it out.")
    table.named_a_hidden_npc |= any(character.row.hidden for character in found.values())
    return list(found.values())


def party(table: Table) -> list[Character]:
    """The players' characters."""
    players = select(SheetRow, Membership).join(Membership).where(SheetRow.owner_id.is_not(None), EXISTS)
    here = players.where(Membership.campaign_id == table.campaign.id, Membership.in_party)
    return [Character(*row) for row in table.session.execute(here.order_by(Membership.sheet_id))]


def split_names(text: str, known: list[str]) -> list[str]:
    """At commas and semicolons, but not inside a name such as "Oru, the Quiet", and after an @mention."""
    whole = sorted(
        (re.escape(fold(name)) for name in known if re.search("[,;]", name)), key=len, reverse=True
    )
    pattern = "|".join([*(rf" ?{name} ?(?=[,;]|$)" for name in whole), r" *<@!?[0-9]+>", "[^,;]+"])
    return [name.strip() for name in re.findall(pattern, fold(text) if whole else text) if name.strip()]


def _group(table: Table, name: str) -> list[Character] | None:
    """None if it is no group. A character of that very name comes first."""
    start = fold(name)
    alike = _in_view(table, SheetRow.folded.startswith(start, autoescape=True))
    if start in map(fold, alike.values()):
        return None
    if start == PARTY:
        return party(table)
    numbered = [i for i, each in alike.items() if re.fullmatch(" [0-9]+", fold(each).removeprefix(start))]
    members = lookup.by_ids(table, numbered[: limits.CHARACTERS_AT_ONCE + 1])
    return [members[sheet_id] for sheet_id in sorted(members)] or None


def _in_view(table: Table, condition: ColumnElement[bool]) -> dict[int, str]:
    """Names by id, of those in this campaign whom the caller may know of."""
    statement = select(SheetRow.id, SheetRow.name).join(Membership).where(condition, EXISTS)
    statement = statement.where(Membership.campaign_id == table.campaign.id, Membership.in_party)
    rows = table.session.execute(statement if table.is_gm else statement.where(~SheetRow.hidden))
    return {row.id: row.name for row in rows}

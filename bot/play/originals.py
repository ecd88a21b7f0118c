"""Finds and suggests what a new sheet may be made `like`: the starter, or a sheet that the caller may read.

An NPC of another campaign that the caller runs goes by its name and its campaign's, as in `Wolf (Ashfall)`.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, select

from bot.errors import Refusal
from bot.play import campaigns, suggestions
from bot.play.core import lookup, name_search, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.views import Suggestion
from bot.rules.sheets import System
from bot.store.models import SheetRow
from bot.text.names import UnknownName, fold, listed, quoted, suggest, unaccented

STARTER = "starter"


def means_starter(typed: str | None) -> bool:
    """Says whether the text names the game's starter. A sheet of that name is typed with its mark."""
    return fold(typed or "") == STARTER


def find(table: Table, typed: str, *, or_starter: bool = True) -> Character:
    """Returns the character to copy: one that is known here, or else an NPC of another campaign.

    `or_starter` says that a refusal may offer the starter.
    """
    try:
        original = lookup.find(table, typed)
    except UnknownName as unknown:
        sheet_id = _find_elsewhere(table, typed)
        if sheet_id is None and not or_starter:
            raise
        if sheet_id is None:
            raise Refusal(f"{unknown} For the game's own first sheet, give like:{STARTER}.") from None
        original = lookup.by_id(table, sheet_id)
    else:
        rights.require_sight(table, original)
    if original.row.hidden:
        table.named_a_hidden_npc = True
    return original


def suggested(table: Table, typed: str, system: System | None) -> list[Suggestion]:
    """Suggests the starter, the sheets here that the caller may read, and then their NPCs elsewhere."""
    names = suggest(typed, [STARTER])
    for here in suggestions.for_text(table, suggestions.characters(table, system, "seen"), typed):
        if means_starter(here.value):
            names.append(name_search.name_with_mark(lookup.find(table, here.value).who))
        else:
            names.append(here.value)
    names += _search_elsewhere(table, typed, system)
    return [Suggestion(name, name) for name in dict.fromkeys(names)]


def _find_elsewhere(table: Table, typed: str) -> int | None:
    """Returns the id of the NPC of that whole name in the caller's other campaigns, if there is one."""
    campaign_names = _other_campaigns(table)
    wanted = fold(typed)
    for campaign_id, campaign_name in campaign_names.items():
        mark = f" ({fold(campaign_name)})"
        if wanted.endswith(mark):
            wanted = wanted.removesuffix(mark)
            campaign_names = {campaign_id: campaign_name}
            break
    statement = select(SheetRow.id, SheetRow.name, SheetRow.campaign_id).where(
        _is_npc_of(table, campaign_names), SheetRow.folded == wanted
    )
    found = table.session.execute(statement.order_by(SheetRow.id)).all()
    if not found:
        return None
    if len(found) > 1:
        choices = listed((_label(row.name, campaign_names[row.campaign_id]) for row in found), "or")
        raise Refusal(f"Which {quoted(typed)}: {choices}? Type it that way, or pick it from the list.")
    return int(found[0].id)


def _search_elsewhere(table: Table, typed: str, system: System | None) -> list[str]:
    """Returns the names to type for the NPCs of the caller's other campaigns that hold the text."""
    campaign_names = _other_campaigns(table)
    if not campaign_names:
        return []
    name = unaccented(typed.partition(" (")[0])
    statement = select(SheetRow.name, SheetRow.campaign_id).where(
        _is_npc_of(table, campaign_names), SheetRow.unaccented.contains(name, autoescape=True)
    )
    if system:
        statement = statement.where(SheetRow.system == system)
    rows = table.session.execute(statement.order_by(SheetRow.id).limit(suggestions.MOST))
    return suggest(typed, [_label(row.name, campaign_names[row.campaign_id]) for row in rows])


def _other_campaigns(table: Table) -> dict[int, str]:
    """Returns the names of the server's other campaigns of which the caller is a GM, by id."""
    return {
        campaign.id: name
        for name, campaign in campaigns.by_name(table).items()
        if campaign.id != table.campaign.id and table.is_gm_of(campaign)
    }


def _is_npc_of(table: Table, campaign_ids: Collection[int]) -> ColumnElement[bool]:
    return (SheetRow.server_id == table.caller.server_id) & SheetRow.campaign_id.in_(list(campaign_ids))


def _label(npc_name: str, campaign_name: str) -> str:
    return f"{npc_name} ({campaign_name})"

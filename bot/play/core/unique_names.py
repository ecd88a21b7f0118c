"""Keeps characters' names unique, and a server within its limit of sheets."""

from collections.abc import Collection

from sqlalchemy import func, select

from bot import limits
from bot.errors import Refusal
from bot.play.core.character import CHARACTERS, EXISTS, Character
from bot.play.core.table import Table
from bot.store.models import SheetRow
from bot.text.names import fold, listed


def holders(table: Table, names: Collection[str], *, npc: bool) -> dict[str, Character]:
    """Returns the characters who have those names, by folded name.

    It looks among this campaign's NPCs if `npc` is true, and otherwise among the server's players' sheets.
    """
    statement = CHARACTERS.where(
        SheetRow.server_id == table.caller.server_id, SheetRow.folded.in_([fold(name) for name in names])
    )
    if npc:
        statement = statement.where(SheetRow.campaign_id == table.campaign.id)
    else:
        statement = statement.where(SheetRow.campaign_id.is_(None))
    rows = table.session.execute(statement, {"campaign": table.campaign.id})
    return {fold(row.name): Character(row, membership) for row, membership in rows}


def require_free(
    table: Table, names: Collection[str], *, npc: bool, way_out: str = "Choose another."
) -> None:
    """Refuses if any of the names is taken, for an NPC or for a player's sheet as `npc` says."""
    taken = [holder.name for holder in holders(table, names, npc=npc).values()]
    if not taken:
        return
    if npc:
        raise Refusal(f"There is already an NPC in {table.campaign.name} called {listed(taken)}. {way_out}")
    raise Refusal(f"There is already a sheet in this server called {listed(taken)}. {way_out}")


def require_room(table: Table, count: int) -> None:
    """Refuses if `count` more sheets would take the server past its limit."""
    statement = select(func.count()).where(SheetRow.server_id == table.caller.server_id, EXISTS)
    existing = table.session.execute(statement).scalar_one()
    if count and existing + count > limits.SHEETS_PER_SERVER:
        raise Refusal(
            f"A server holds at most {limits.SHEETS_PER_SERVER:,} sheets. /sheet delete makes room."
        )

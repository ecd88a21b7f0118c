"""Keeping names unique, and a server within its limit of sheets."""

from collections.abc import Collection

from sqlalchemy import func, select

from bot import limits
from bot.errors import Refusal
from bot.play.core.character import CHARACTERS, EXISTS, Character
from bot.play.core.table import Table
from bot.store.models import SheetRow
from bot.text.names import fold, listed


def holders(table: Table, names: Collection[str], *, npc: bool) -> dict[str, Character]:
    """By folded name: this campaign's NPCs, or the server's players' sheets, that have those names."""
    statement = CHARACTERS.where(
        SheetRow.server_id == table.caller.server_id,
        SheetRow.folded.in_([fold(name) for name in names]),
        SheetRow.campaign_id == (table.campaign.id if npc else None),
    )
    rows = table.session.execute(statement, {"campaign": table.campaign.id})
    return {fold(row.name): Character(row, membership) for row, membership in rows}


def require_free(
    table: Table, names: Collection[str], *, npc: bool, way_out: str = "Choose another."
) -> None:
    if taken := [holder.name for holder in holders(table, names, npc=npc).values()]:
        where = f"an NPC in {table.campaign.name}" if npc else "a sheet in this server"
        raise Refusal(f"There is already {where} called {listed(taken)}. {way_out}")


def require_room(table: Table, count: int) -> None:
    held = table.session.execute(
        select(func.count()).where(SheetRow.server_id == table.caller.server_id, EXISTS)
    ).scalar_one()
    if count and held + count > limits.SHEETS_PER_SERVER:
        raise Refusal(
            f"A server holds at most {limits.SHEETS_PER_SERVER:,} sheets. /sheet delete makes room."
        )

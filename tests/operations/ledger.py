"""A character with room for 630 hits, and what the database says became of them."""

from itertools import cycle
from typing import NamedTuple

from sqlalchemy import select

from bot.rules.condition import WHOLE
from bot.store.connect import database_at
from bot.store.models import ChangeRow, EntryRow, Membership

STATS = "Strength +10, Agility +10, Will +10"


def attributes():
    return cycle(["Strength", "Agility", "Will"])


class Ledger(NamedTuple):
    points_lost: int
    hits: list[int]  # interaction ids


async def audit(url):
    """Fails unless each condition equals its last log entry."""
    database = database_at(url)
    try:
        return await database.read(_audit)
    finally:
        await database.close()


def _audit(session):
    changes = session.scalars(
        select(ChangeRow).join(EntryRow).where(EntryRow.kind == "damage").order_by(EntryRow.id)
    )
    logged = {row.sheet_id: row.change.after for row in changes}
    conditions = {row.sheet_id: row.condition or WHOLE for row in session.scalars(select(Membership))}
    assert conditions == dict.fromkeys(conditions, WHOLE) | logged
    return Ledger(
        sum(loss.lost for condition in conditions.values() for loss in condition.losses.values()),
        list(session.scalars(select(EntryRow.interaction_id).where(EntryRow.kind == "damage"))),
    )


async def played(table):
    """Every row but the notes of where cards are, which the bot saves in its own time."""
    return {name: rows for name, rows in (await table.stored()).items() if name != "live_cards"}

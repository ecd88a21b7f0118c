"""Fights, saved rolls, and cards that keep themselves current."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _index_where("uq_campaigns_default", "campaigns", ["server_id"], "is_default", unique=True)
    _name_the_owners_of_snapshots()


def _index_where(name: str, table: str, columns: list[str], where: str, *, unique: bool = False) -> None:
    condition = sa.text(where)
    op.create_index(name, table, columns, unique=unique, sqlite_where=condition, postgresql_where=condition)


def _name_the_owners_of_snapshots() -> None:
    for column in ("owner_before", "owner_after"):
        op.add_column("changes", sa.Column(column, sa.BigInteger))
    connection = op.get_bind()
    snapshots = sa.text(
        """SELECT entry_id, position, change FROM changes WHERE change LIKE '%"owner_id":%'"""
    )
    owners = []
    for entry_id, position, text in connection.execute(snapshots):
        change = json.loads(text)
        sides = {side: (change[side] or {}).get("owner_id") for side in ("before", "after")}
        owners.append({"entry": entry_id, "at": position} | sides)
    if owners:
        fill = "SET owner_before = :before, owner_after = :after WHERE entry_id = :entry AND position = :at"
        connection.execute(sa.text(f"UPDATE changes {fill}"), owners)

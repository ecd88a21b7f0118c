"""Fights, saved rolls, and cards that keep themselves current."""

import json
from secrets import token_hex

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _index_where("uq_campaigns_default", "campaigns", ["server_id"], "is_default", unique=True)
    _name_the_owners_of_snapshots()
    _prepare_for_restores()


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


def _prepare_for_restores() -> None:
    connection = op.get_bind()
    for name, column, size in (("servers", "secret", 16), ("sheets", "uid", 8)):
        op.add_column(name, sa.Column(column, sa.Text, nullable=False, server_default=""))
        table = sa.table(name, sa.column("id", sa.BigInteger), sa.column(column))
        if rows := [
            {"key": key, column: token_hex(size)} for key in connection.scalars(sa.select(table.c.id))
        ]:
            connection.execute(table.update().where(table.c.id == sa.bindparam("key")), rows)
    op.add_column("standings", sa.Column("may_rejoin", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "erased",
        sa.Column("server_id", sa.BigInteger, nullable=False),
        sa.Column("digest", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(
            ["server_id"], ["servers.id"], name="fk_erased_server_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("server_id", "digest", name="pk_erased"),
    )

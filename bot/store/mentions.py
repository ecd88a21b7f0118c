"""Finds the servers whose rows hold someone's id, from the models alone."""

from sqlalchemy import BigInteger, ColumnElement, Connection, FromClause, Table, or_, select

from bot.store.json_columns import Json
from bot.store.models import Base, Server


def servers_that_mention(connection: Connection, user_id: int) -> list[int]:
    """Returns the ids of the servers that have the user's id anywhere in their rows.

    No two things on Discord share an id, so every number and document is searched, whatever it is for.
    """
    server_ids: set[int] = set()
    for table in Base.metadata.tables.values():
        conditions = _conditions_for_mention(table, user_id)
        joined = _join_to_server(table, table)
        if conditions and joined is not None:
            query = select(Server.id).select_from(joined).where(or_(*conditions)).distinct()
            server_ids.update(connection.scalars(query))
    return sorted(server_ids)


def _conditions_for_mention(table: Table, user_id: int) -> list[ColumnElement[bool]]:
    """Returns a condition for each column that could hold the id. The database's own keys could not."""
    conditions = []
    for column in table.columns:
        if column.foreign_keys or column.name == "id":
            continue
        if isinstance(column.type, BigInteger):
            conditions.append(column == user_id)
        elif isinstance(column.type, Json):
            conditions.append(column.contains(str(user_id)))
    return conditions


def _join_to_server(table: Table, joined_so_far: FromClause) -> FromClause | None:
    """Joins on from `table` to the servers, by keys that every row has. Returns None if none leads there."""
    if table is Server.__table__:
        return joined_so_far
    for column in table.columns:
        if column.nullable:
            continue
        for key in column.foreign_keys:
            parent = key.column.table
            joined = _join_to_server(parent, joined_so_far.join(parent, column == key.column))
            if joined is not None:
                return joined
    return None

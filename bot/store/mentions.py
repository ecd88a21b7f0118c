"""Finding the servers whose rows hold someone's id, from the models alone."""

from sqlalchemy import BigInteger, Connection, FromClause, Table, or_, select

from bot.store.models import Base, Json, Server


def servers_that_mention(connection: Connection, user_id: int) -> list[int]:
    """No two things on Discord share an id, so every number and document is searched, whatever it is for."""
    found: set[int] = set()
    for table in Base.metadata.tables.values():
        plain = [column for column in table.c if not column.foreign_keys and column.name != "id"]
        holds = [column == user_id for column in plain if isinstance(column.type, BigInteger)]
        holds += [column.contains(str(user_id)) for column in plain if isinstance(column.type, Json)]
        if holds and (joined := _joined_to_its_server(table, table)) is not None:
            found.update(
                connection.scalars(select(Server.id).select_from(joined).where(or_(*holds)).distinct())
            )
    return sorted(found)


def _joined_to_its_server(table: Table, joined: FromClause) -> FromClause | None:
    """Follows the keys that every row has."""
    if table is Server.__table__:
        return joined
    for column in table.c:
        for key in () if column.nullable else column.foreign_keys:
            parent = key.column.table
            if (
                whole := _joined_to_its_server(parent, joined.join(parent, column == key.column))
            ) is not None:
                return whole
    return None

"""Makes new row ids. Each is a whole step past its table's counter, plus a random part of another step.

Posted buttons carry row ids, and a database restored from a copy has the copy's counters, so it counts
through the same stretch again. The random part leaves an old button at most one chance in `STEP` of naming a
new row. Ids still increase, so they can order rows.
"""

from sqlalchemy import BigInteger, Connection, Insert, MetaData, Table, text
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

STEP = 2**24  # a new table's migration must give its PostgreSQL sequence this INCREMENT


class NextId(FunctionElement[int]):
    """The default of a key column, which the database works out inside the INSERT."""

    type = BigInteger()
    inherit_cache = True
    monotonic = True  # lets SQLAlchemy send PostgreSQL many rows in one statement


@compiles(NextId, "sqlite")
def _next_id_in_sqlite(_: NextId, compiler: SQLCompiler, **__: object) -> str:
    """Returns the SQL for a new id. SQLite's counter is the highest id yet, and moves as a statement ends."""
    counter = f"(SELECT seq FROM sqlite_sequence WHERE name = '{_table_name(compiler)}')"
    return f"coalesce({counter}, 0) + {STEP} + (random() & {STEP - 1})"


@compiles(NextId, "postgresql")
def _next_id_in_postgresql(_: NextId, compiler: SQLCompiler, **__: object) -> str:
    return f"nextval('{_table_name(compiler)}_id_seq') + CAST(floor(random() * {STEP}) AS bigint)"


def _table_name(compiler: SQLCompiler) -> str:
    """Returns the name of the table that the statement being compiled inserts into."""
    statement = compiler.current_executable
    assert isinstance(statement, Insert)
    return statement.table.description


def counted_tables(metadata: MetaData) -> list[Table]:
    """Returns the tables whose ids come from a counter."""
    return [table for table in metadata.sorted_tables if table.autoincrement_column is not None]


def move_sequences_past_rows(connection: Connection, metadata: MetaData) -> None:
    """Moves PostgreSQL's sequences past the rows that brought their own ids, of which they take no notice."""
    for table in counted_tables(metadata):
        connection.execute(text(f"SELECT setval('{table.name}_id_seq', max(id)) FROM {table.name}"))

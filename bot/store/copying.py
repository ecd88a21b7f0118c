"""Copies every row of one database into another, from the models alone."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    Connection,
    Row,
    Table,
    TableClause,
    TypeDecorator,
    column,
    exc,
    func,
    insert,
    inspect,
    select,
    table,
    text,
    tuple_,
)
from sqlalchemy.orm import Session

from bot.errors import CannotStart
from bot.store import row_ids
from bot.store.models import Base
from bot.store.outages import detect_outages

ReportProgress = Callable[
    [str, int, int], None
]  # a table's name, its rows copied so far, and its rows in all

_Batch = Sequence[Row[*tuple[Any, ...]]]

_BATCH_SIZE = 1_000


class Copied(NamedTuple):
    """How many rows were copied, and their checksum."""

    rows: int
    checksum: int


def has_rows(session: Session) -> bool:
    """Returns whether any of the bot's tables has a row, whichever release made the tables."""
    for name in inspect(session.connection()).get_table_names():
        if name not in Base.metadata.tables:
            continue
        if session.scalar(select(1).select_from(table(name)).limit(1)):
            return True
    return False


def copy_rows(source: Connection, target: Connection, report_progress: ReportProgress) -> Copied:
    """Copies every table, keeping every id. Raises CannotStart unless each reads back as it was sent."""
    tables = [_copy_table(source, target, model, report_progress) for model in Base.metadata.sorted_tables]
    if target.dialect.name == "postgresql":
        row_ids.move_sequences_past_rows(target, Base.metadata)
        target.execute(text(f"ANALYZE {', '.join(Base.metadata.tables)}"))
    return Copied(
        rows=sum(copied.rows for copied in tables), checksum=sum(copied.checksum for copied in tables)
    )


def checksum(connection: Connection) -> int:
    """Returns the checksum of every row, worked out as `copy_rows` does for those that it sends."""
    return sum(_table_checksum(connection, model) for model in Base.metadata.sorted_tables)


def _copy_table(
    source: Connection, target: Connection, model: Table, report_progress: ReportProgress
) -> Copied:
    total_rows = source.execute(select(func.count()).select_from(model)).scalar_one()
    rows_sent = 0
    checksum_sent = 0
    report_progress(model.name, rows_sent, total_rows)
    for batch in _read_batches(source, model):
        _insert_batch(target, model, batch)
        rows_sent += len(batch)
        checksum_sent += _batch_checksum(batch)
        report_progress(model.name, rows_sent, total_rows)
    if _table_checksum(target, model) != checksum_sent:
        raise CannotStart(f"What arrived in {model.name} differs from what was sent, so nothing was kept.")
    return Copied(rows_sent, checksum_sent)


def _insert_batch(target: Connection, model: Table, batch: _Batch) -> None:
    try:
        with detect_outages():
            target.execute(insert(_as_stored(model)), [row._asdict() for row in batch])
    except exc.DBAPIError as error:
        raise CannotStart(f"A row of {model.name} was refused, so nothing was kept: {error.orig}") from None


def _as_stored(model: Table) -> TableClause:
    """Returns the table with its documents as plain text, so that each is copied unread and unchanged."""
    columns = []
    for model_column in model.columns:
        stored_type = model_column.type
        if isinstance(stored_type, TypeDecorator):
            stored_type = stored_type.impl_instance
        columns.append(column(model_column.name, stored_type))
    return table(model.name, *columns)


def _read_batches(connection: Connection, model: Table) -> Iterator[_Batch]:
    """Yields all of a table's rows, a batch at a time, in the order of its primary key."""
    stored = _as_stored(model)
    key_columns = [stored.columns[part.name] for part in model.primary_key]
    first_page = select(stored).order_by(*key_columns).limit(_BATCH_SIZE)
    page = first_page
    while batch := connection.execute(page).all():
        yield batch
        last_row = batch[-1]._mapping
        last_key = tuple(last_row[part.name] for part in key_columns)
        page = first_page.where(tuple_(*key_columns) > last_key)


def _table_checksum(connection: Connection, model: Table) -> int:
    return sum(_batch_checksum(batch) for batch in _read_batches(connection, model))


def _batch_checksum(batch: _Batch) -> int:
    """Adds up the rows' hashes. A sum ignores their order, and two databases may sort text differently."""
    total = 0
    for row in batch:
        digest = hashlib.sha256(repr(tuple(row)).encode()).digest()
        total += int.from_bytes(digest)
    return total

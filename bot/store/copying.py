"""Copying every row of one database into another, from the models alone."""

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

Progress = Callable[[str, int, int], None]  # a table's name, its rows copied so far, and its rows in all

_Batch = Sequence[Row[*tuple[Any, ...]]]

_BATCH = 1_000


class Copied(NamedTuple):
    rows: int
    checksum: int


def has_rows(session: Session) -> bool:
    """Whichever release made its tables."""
    present = set(inspect(session.connection()).get_table_names()) & Base.metadata.tables.keys()
    return any(session.scalar(select(1).select_from(table(name)).limit(1)) for name in present)


def copy_rows(source: Connection, target: Connection, progress: Progress) -> Copied:
    """Keeps every id, and reads back what arrived."""
    rows = all_sent = 0
    for model in Base.metadata.sorted_tables:
        total = source.execute(select(func.count()).select_from(model)).scalar_one()
        done = sent = 0
        progress(model.name, done, total)
        for batch in _batches(source, model):
            _insert(target, model, batch)
            done, sent = done + len(batch), sent + _checksum(batch)
            progress(model.name, done, total)
        if _table_checksum(target, model) != sent:
            raise CannotStart(
                f"What arrived in {model.name} differs from what was sent, so nothing was kept."
            )
        rows += done
        all_sent += sent
    if target.dialect.name == "postgresql":
        row_ids.pass_copied_ids(target, Base.metadata)
        target.execute(text(f"ANALYZE {', '.join(Base.metadata.tables)}"))
    return Copied(rows, all_sent)


def checksum(connection: Connection) -> int:
    """Sums up every row, as `copy_rows` does those that it sends."""
    return sum(_table_checksum(connection, model) for model in Base.metadata.sorted_tables)


def _table_checksum(connection: Connection, model: Table) -> int:
    return sum(map(_checksum, _batches(connection, model)))


def _insert(target: Connection, model: Table, batch: _Batch) -> None:
    try:
        with detect_outages():
            target.execute(insert(_as_stored(model)), [row._asdict() for row in batch])
    except exc.DBAPIError as error:
        raise CannotStart(f"A row of {model.name} was refused, so nothing was kept: {error.orig}") from None


def _as_stored(model: Table) -> TableClause:
    """With documents as their text, so that each is copied unread and unchanged."""
    kinds = ((c.name, c.type.impl_instance if isinstance(c.type, TypeDecorator) else c.type) for c in model.c)
    return table(model.name, *(column(name, kind) for name, kind in kinds))


def _batches(connection: Connection, model: Table) -> Iterator[_Batch]:
    stored = _as_stored(model)
    key = [stored.c[part.name] for part in model.primary_key]
    first = page = select(stored).order_by(*key).limit(_BATCH)
    while batch := connection.execute(page).all():
        yield batch
        page = first.where(tuple_(*key) > tuple(batch[-1]._mapping[part.name] for part in key))


def _checksum(batch: _Batch) -> int:
    """A sum, because two databases may sort text differently."""
    return sum(int.from_bytes(hashlib.sha256(repr(tuple(row)).encode()).digest()) for row in batch)

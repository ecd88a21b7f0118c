"""The column types that store frozen documents as JSON text."""

from operator import attrgetter
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache
from pydantic import TypeAdapter
from sqlalchemy import Dialect, Text, TypeDecorator

from bot.rules.sheets import Sheet

_BYTES_REMEMBERED = 12_000_000
_BYTES_AN_ENTRY = 200  # that Python takes for a sheet's entry, beyond its letters


class Json(TypeDecorator[Any]):
    """Stores a frozen document as JSON text, and validates it as it is read."""

    impl = Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:  # noqa: ANN401
        super().__init__()
        self.adapter: TypeAdapter[object] = TypeAdapter(shape)

    def process_bind_param(self, value: object, dialect: Dialect) -> str | None:
        if value is None:
            return None
        return self.adapter.dump_json(value).decode()

    def process_result_value(self, value: str | None, dialect: Dialect) -> object:
        if value is None:
            return None
        return self.adapter.validate_json(value)

    def coerce_compared_value(self, op: object, value: object) -> Text:
        """Makes a query compare the column with plain text, not with a document."""
        return Text()


class _Remembered(NamedTuple):
    sheet: object
    size: int  # in bytes, roughly, with the text that it is remembered under


class SheetJson(Json):
    """Stores a sheet, and remembers the latest that were read, with what their formulas come to.

    Each is remembered under its whole stored text, so none can be out of date.
    """

    cache_ok = True

    def __init__(self) -> None:
        super().__init__(Sheet)
        self._latest: LRUCache[str, _Remembered] = LRUCache(_BYTES_REMEMBERED, getsizeof=attrgetter("size"))
        self._lock = Lock()

    def process_result_value(self, value: str | None, dialect: Dialect) -> object:
        if value is None:
            return None
        with self._lock:
            remembered = self._latest.get(value)
        if remembered is None:
            size = 2 * len(value) + _BYTES_AN_ENTRY * value.count('":')
            remembered = _Remembered(super().process_result_value(value, dialect), size)
            with self._lock:
                self._latest[value] = remembered
        return remembered.sheet

"""Tries one entry by itself, to learn whether it can be read before the rest of a paste is."""

from collections.abc import Iterable
from typing import NamedTuple

from bot.errors import Refusal
from bot.parsing.games import READERS
from bot.rules.sheets import BLANK, Sheet, SheetEntry
from bot.rules.sheets.entries import MAIN
from bot.text.names import by_fold, fold


class Tried(NamedTuple):
    """Holds an entry as the sheet would store it, or else why it can't."""

    entry: SheetEntry | None
    fault: str = ""
    remarks: tuple[str, ...] = ()


class Trial:
    """Tries entries for one sheet."""

    def __init__(self, sheet: Sheet, new_names: Iterable[str]) -> None:
        """A formula may use `new_names`, besides those on the sheet."""
        self._system = sheet.system
        self.names = tuple((by_fold(filter(None, new_names)) | by_fold(sheet.clause_names())).values())
        self._categories = {fold(entry.name): entry.category for entry in sheet.entries() if entry.category}

    def of(self, entry: SheetEntry) -> Tried:
        if entry.kind == MAIN and not entry.category:  # an ability keeps the category that it has
            entry = entry._replace(category=self._categories.get(fold(entry.name), ""))
        reader = READERS[self._system](BLANK[self._system])
        try:
            stored = reader.read_alone(entry, self.names)
        except Refusal as refusal:
            return Tried(None, str(refusal))
        return Tried(stored, remarks=tuple(reader.remarks))

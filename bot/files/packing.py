"""Compresses the cells of a workbook for its preview to keep, and gives them back.

The file itself is not kept, since it holds what its tabs hide.
"""

import json
import zlib
from typing import Any, NamedTuple

from bot.files.grid import GridRow, TooVast

_MAX_LETTERS = 32 * 1024 * 1024  # a workbook holds a text once, however many cells show it


class ShownTabs(NamedTuple):
    """Holds the rows of each tab that a file shows, and sentences on what it hides."""

    tabs: list[list[GridRow]]
    omissions: list[str]


def pack_tabs(shown: ShownTabs) -> bytes:
    """Returns the tabs as compressed JSON."""
    _check_letters(shown.tabs)
    tabs = []
    for rows in shown.tabs:
        first = rows[0]
        lines = [[row.number, row.hidden, *map(dict, _texts_of(row))] for row in rows]
        tabs.append([first.tab, first.tab_name, sorted(first.hidden_columns), lines])
    text = json.dumps([tabs, shown.omissions], ensure_ascii=False, separators=(",", ":"))
    return zlib.compress(text.encode(errors="replace"))


def unpack_tabs(packed: bytes) -> ShownTabs:
    """Returns the tabs that `pack_tabs` was given."""
    stored, omissions = json.loads(zlib.decompress(packed))
    tabs = []
    for tab, tab_name, hidden_columns, lines in stored:
        blank = GridRow(0, {}, tab=tab, tab_name=tab_name, hidden_columns=frozenset(hidden_columns))
        tabs.append([_filled(blank, line) for line in lines])
    return ShownTabs(tabs, omissions)


def _texts_of(row: GridRow) -> tuple[Any, ...]:
    return row.cells, row.faults, row.merged_down, row.merged_across


def _filled(blank: GridRow, line: list[Any]) -> GridRow:
    number, hidden, *texts = line
    cells, faults, down, across = ({int(column): text for column, text in part.items()} for part in texts)
    return blank._replace(
        number=number, hidden=hidden, cells=cells, faults=faults, merged_down=down, merged_across=across
    )


def _check_letters(tabs: list[list[GridRow]]) -> None:
    letters = 0
    for rows in tabs:
        for row in rows:
            letters += sum(len(text) for part in _texts_of(row) for text in part.values())
    if letters > _MAX_LETTERS:
        raise TooVast

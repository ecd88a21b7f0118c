"""Reads rows from the visible tabs of an XLSX workbook."""

import io
import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from bot.errors import Refusal
from bot.files.checks import shown
from bot.files.grid import MAX_ROWS, GridRow, TooVast
from bot.files.merged_cells import MergeMarker
from bot.files.xlsx_layout import TabLayout

# Each has room for the most sheets an upload may hold, all of them full.
_MAX_UNPACKED = 32 * 1024 * 1024
_MAX_ELEMENTS = 700_000
_MAX_CELLS = 4_000_000  # counting the gaps before and between those in use
_MAX_PARTS = 500
# Strict Open XML differs, as far as cells go, only in these names, which openpyxl does not know.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/")

_Cells = dict[int, dict[int, Any]]  # openpyxl's cells, by row and column


class Workbook(NamedTuple):
    """Holds the rows of each visible tab, with their hidden rows and columns marked."""

    tabs: list[list[GridRow]]
    hidden_tabs: int


def read_workbook(data: bytes) -> Workbook:
    """Reads the workbook, and refuses one that is damaged or far too large."""
    try:
        return _read_archive(_unpacked(data))
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no one error for a damaged file
        raise Refusal(
            "That file is damaged, or is not an XLSX workbook. Save it again as XLSX or CSV."
        ) from error


def _read_archive(archive: io.BytesIO) -> Workbook:
    with _opened(archive, results=False) as book:
        written = _cells_by_tab(book)
        # In read-only mode, this is the only way that openpyxl gives a tab's XML.
        layouts = {tab.title: TabLayout(tab._get_source()) for tab in _visible_tabs(book)}
        hidden_tabs = len(book.worksheets) - len(layouts)
    # openpyxl gives a cell's formula or its result, never both.
    results = written
    if any(map(_has_formulas, written.values())):
        with _opened(archive, results=True) as book:
            results = _cells_by_tab(book)
    tabs = []
    merge_marker = MergeMarker()
    for title, cells in written.items():
        quoted_title = shown(title) if len(written) > 1 else ""
        rows = list(_read_rows(cells, results[title], quoted_title))
        rows = merge_marker.mark(rows, layouts[title].merges)
        tabs.append(_with_hidden_marked(rows, title, layouts[title]))
    return Workbook(tabs, hidden_tabs)


def _has_formulas(cells: _Cells) -> bool:
    every_cell = chain.from_iterable(row.values() for row in cells.values())
    return any(cell.data_type == "f" for cell in every_cell)


def _unpacked(data: bytes) -> io.BytesIO:
    """Makes an uncompressed copy, so that openpyxl meets nothing larger than the archive admitted to."""
    too_big = Refusal("That workbook unpacks to far more than a party needs. Save just the table as CSV.")
    copy = io.BytesIO()
    elements = 0
    with ZipFile(io.BytesIO(data)) as source, ZipFile(copy, "w") as target:
        parts = {part.filename: part for part in source.infolist()}
        if "content.xml" in parts:
            raise Refusal("That is an OpenDocument file, such as .ods. Save it as XLSX or CSV.")
        if len(parts) > _MAX_PARTS or sum(part.file_size for part in parts.values()) > _MAX_UNPACKED:
            raise too_big
        for name, part in parts.items():
            if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others unpack without bound
                raise ValueError(f"{name} is not packed as a workbook's parts are")
            with source.open(part) as stream:
                content = stream.read(part.file_size)
            elements += content.count(b"<") - content.count(b"</")
            # An XML entity is a second way to unpack, and in UTF-16 its letters have NULs between them.
            if elements > _MAX_ELEMENTS or b"<!ENTITY" in content.replace(b"\0", b""):
                raise too_big
            target.writestr(name, _transitional(content))
    return copy


def _transitional(xml: bytes) -> bytes:
    """Turns the names of Strict Open XML into the usual ones."""
    return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", xml)


def _opened(archive: io.BytesIO, *, results: bool) -> closing[Any]:
    """Opens the workbook. With `results`, a formula's cell gives its saved result in place of its text."""
    from openpyxl import load_workbook

    warnings.filterwarnings("ignore", module="openpyxl")  # about features that only matter when saving
    return closing(load_workbook(archive, read_only=True, data_only=results, keep_links=False))


def _visible_tabs(book: Any) -> list[Any]:  # noqa: ANN401
    return [tab for tab in book.worksheets if tab.sheet_state == "visible"]


def _cells_by_tab(book: Any) -> dict[str, _Cells]:  # noqa: ANN401
    from openpyxl.cell.read_only import EMPTY_CELL

    found: dict[str, _Cells] = {}
    seen = 0
    for tab in _visible_tabs(book):
        tab.reset_dimensions()  # the size a tab claims is often wrong, either way
        rows: _Cells = {}
        found[tab.title] = rows
        for number, row in enumerate(tab.iter_rows(), 1):
            seen += len(row) + 1
            if number > MAX_ROWS or seen > _MAX_CELLS:
                raise TooVast
            if row:
                rows[number] = {column: cell for column, cell in enumerate(row) if cell is not EMPTY_CELL}
    return found


def _with_hidden_marked(rows: list[GridRow], tab_name: str, layout: TabLayout) -> list[GridRow]:
    """Returns the rows with the name of their tab, and what it hides."""
    used = set(chain.from_iterable(row.cells for row in rows))
    columns = frozenset(filter(layout.hides_column, used))
    return [
        row._replace(tab_name=tab_name, hidden=row.number in layout.hidden_rows, hidden_columns=columns)
        for row in rows
    ]


def _read_rows(written: _Cells, results: _Cells, tab: str) -> Iterator[GridRow]:
    for number, row in written.items():
        cells = {}
        faults = {}
        for column, cell in row.items():
            result = results[number][column]
            fault = _fault_of(cell, result)
            text = _text_of(result.value)
            if fault:
                cells[column] = str(cell.value)
                faults[column] = fault
            elif text:
                cells[column] = text
        if cells:
            yield GridRow(number, cells, faults, tab)


def _fault_of(cell: Any, result: Any) -> str | None:  # noqa: ANN401
    """Returns why a cell can't be used, or None if it can."""
    # A formula that gave empty text has no value either, but its type says so.
    if cell.data_type == "f" and result.value is None and result.data_type != "str":
        return (
            "This formula has no saved result. Open the file in a spreadsheet and save it, or type the value."
        )
    if result.data_type == "d":
        return "The spreadsheet made a date or time of this cell. Format it as plain text and type it again."
    if result.data_type == "e":
        return f"This cell shows the error {shown(str(result.value))}. Mend its formula, or type the value."
    return None


def _text_of(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # the digits a spreadsheet shows, so that 0.1 * 30 is 3
    if value is None:
        return ""
    return str(value).strip()

"""The apostrophe that keeps a spreadsheet from running a cell as a formula."""

import re

# A spreadsheet that expects other separators starts a new cell after any of them.
_CELL_START = r"(?:^|(?<=[;\t\r\n])(?!'* ))"
# Text that already starts with an apostrophe gets one more, so that taking one off is always right.
_FORMULA = r"""(?=[ '"]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
_NEEDS_GUARD = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)
_NEGATIVE_NUMBER = re.compile("-[0-9]+")


def guarded(cell: str) -> str:
    return cell if _NEGATIVE_NUMBER.fullmatch(cell) else _NEEDS_GUARD.sub("'", cell)


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell) if "'" in cell else cell

"""Adds and removes the apostrophe that keeps a spreadsheet from running a cell as a formula."""

import re

# A spreadsheet that expects other separators starts a new cell after any of them.
_CELL_START = r"(?:^|(?<=[;\t\r\n])(?!'* ))"
# Text that already starts with an apostrophe gets one more, so that taking one off is always right.
_FORMULA = r"""(?=[ '"]*[-=+@\uff0d\uff1d\uff0b\uff20])"""
_NEEDS_GUARD = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(_CELL_START + "'" + _FORMULA)
_NEGATIVE_NUMBER = re.compile("-[0-9]+")


def guarded(cell: str) -> str:
    """Puts an apostrophe wherever a spreadsheet might start a formula. A negative number needs none."""
    if _NEGATIVE_NUMBER.fullmatch(cell):
        return cell
    return _NEEDS_GUARD.sub("'", cell)


def unguarded(cell: str) -> str:
    """Takes off the apostrophes that `guarded` put on."""
    if "'" not in cell:
        return cell
    return _GUARD.sub("", cell)

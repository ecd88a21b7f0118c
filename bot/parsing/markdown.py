"""Reads Markdown tables, whether they are pasted or uploaded."""

import re

_BAR = re.compile(r"(?<!\\)\|")


def is_table(text: str) -> bool:
    """Says whether the text has a `|---|` line, or a first line that is split by | and by nothing else."""
    lines = text.strip().splitlines() or [""]
    if any(map(is_rule, lines)):
        return True
    return "|" in lines[0] and not re.search("[,;\t]", lines[0])


def is_rule(line: str) -> bool:
    """Tells whether the line is the `|---|---|` under a table's headings."""
    return "|" in line and "--" in line and not line.strip("-|:+ \r\n")


def split_at_bars(line: str, *, most_cuts: int = 0) -> list[str]:
    """Cuts a row into cells, empty ones too. A bar after a backslash is a part of its cell."""
    return [cell.replace("\\|", "|") for cell in _BAR.split(line, maxsplit=most_cuts)]

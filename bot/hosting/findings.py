"""One line of what `threefold doctor` reports."""

from typing import Literal, NamedTuple


class Finding(NamedTuple):
    """Something that was checked. Only a PROBLEM makes the command fail."""

    verdict: Literal["ok", "note", "PROBLEM"]
    text: str

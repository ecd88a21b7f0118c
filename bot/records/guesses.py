"""Describes how the parts of a paste or a file were read, and how else each could be."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.records.panel import Item


class Part(NamedTuple):
    """Holds one thing that a preview lets its reader change: a pasted entry, or a file's column."""

    key: str  # tells it from the others, and is short enough for a control's id
    label: str  # what it will be, such as `skill Climbing +1`
    guess: str = ""  # what was guessed about it, as a few words. Empty if nothing was
    problem: str = ""  # a true error, as a sentence. It blocks saving


class Changing(NamedTuple):
    """Holds the part that is picked in a preview, and all that it could be."""

    key: str
    choices: Sequence[Item]
    chosen: str = ""  # the value of the choice in force, if it is one of them

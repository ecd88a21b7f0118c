"""The one frame that every answer is set in."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

# Blue against orange, because red against green fails one reader in twenty.
SUCCESS = 0x3B82F6
FAILURE = 0xE8710A
SACRIFICE = 0xF2C230
TRIUMPH = 0x9B59F6
NEUTRAL = 0x8A94A6

# The first word of a button's or form's id. Posted buttons keep theirs for good, so none may change.
Action = Literal[
    "undo", "view", "reveal", "fail", "cost", "fail_here", "cost_here", "turn", "roll", "rest", "close",
    "log", "delete_sheet", "delete_campaign", "forget", "import", "cancel_import", "cancel",
    "edit", "edit_again", "form",
]  # fmt: skip


class Button(NamedTuple):
    label: str
    action: Action
    ids: tuple[int, ...] = ()
    style: Literal["primary", "secondary", "danger"] = "secondary"


class File(NamedTuple):
    name: str
    data: bytes
    alt: str | None = None  # given for a picture, which is then shown in the card


@dataclass(frozen=True)
class Card:
    title: str = ""
    lines: Sequence[str] = ()
    colour: int = NEUTRAL
    footer: str = ""  # Discord formats nothing here
    content: str = ""  # plain words above the card, or instead of one
    buttons: Sequence[Button] = ()
    files: Sequence[File] = ()
    private: bool = False
    replaces: bool = False  # the message whose button was pressed
    overflow: str | None = None  # where the rest is, if a card too long should not attach it


class Form(NamedTuple):
    title: str
    ids: tuple[int, ...]
    text: str
    example: str


CANCEL = Button("Cancel", "cancel")

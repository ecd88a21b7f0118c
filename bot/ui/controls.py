"""What a button, a select or a form does, written into its id so that it outlives a restart."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from functools import cache
from typing import Any, ClassVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from bot.ui.card import Box, Button, Form, FormSelect, Option, Select, Style

KINDS: dict[str, type["Control"]] = {}  # every subclass, by its word


@dataclass_transform(frozen_default=True)
class Control:
    """A subclass is one action. Its id is its word and then its fields, split by colons: `undo:47`.

    Posted cards keep their ids for good. So never change a word or reorder fields, and give a field that is
    added later a default. Only the last field may hold a colon.
    """

    __dataclass_fields__: ClassVar[dict[str, Any]]
    word: ClassVar[str]

    def __init_subclass__(cls, word: str) -> None:
        assert word not in KINDS, word
        KINDS[word] = dataclass(frozen=True)(cls)
        cls.word = word

    @property
    def ids(self) -> tuple[int | str, ...]:
        """Returns the fields as they are written in the id, where True and False are 1 and 0."""
        ids = []
        for value in astuple(self):
            if isinstance(value, bool):
                ids.append(int(value))
            else:
                ids.append(value)
        return tuple(ids)

    def button(self, label: str, style: Style = "secondary") -> Button:
        """Returns a button that does this when it is tapped."""
        return Button(label, self.word, self.ids, style)

    def select(self, placeholder: str, options: list[Option]) -> Select:
        """Returns a select that does this when one of its options is chosen."""
        return Select(placeholder, self.word, self.ids, options)

    def form(self, title: str, boxes: Sequence[Box | FormSelect], *, opened_by: "Control") -> Form:
        """Returns a form that does this when it is submitted. `opened_by` is a control that opens it."""
        return Form(title, self.word, self.ids, boxes, opened_by.button("Open the form", "primary"))


def custom_id(word: str, ids: tuple[int | str, ...]) -> str:
    """Returns the id that Discord keeps for a control, such as `undo:47`."""
    return ":".join([word, *map(str, ids)])


def read(text: str) -> Control | None:
    """Returns the control that an id stands for, or None if its word or its fields are not known."""
    word, colon, rest = text.partition(":")
    if word not in KINDS:
        return None
    names = [field.name for field in fields(KINDS[word])]
    values = []
    if colon:
        values = rest.split(":", len(names) - 1)
    try:
        return _reader(word).validate_python(dict(zip(names, values, strict=False)))
    except ValidationError:
        return None


@cache
def _reader(word: str) -> TypeAdapter[Control]:
    return TypeAdapter(KINDS[word])


class Cancel(Control, word="cancel"):
    """Answers no to a question."""


class Undo(Control, word="undo"):
    """Takes an entry back. On the card of an undo, that restores the original."""

    entry_id: int


class View(Control, word="view"):
    """Shows a concealed roll in private."""

    entry_id: int


class Reveal(Control, word="reveal"):
    """Shows a concealed roll to the table, and deals what follows from it."""

    entry_id: int


class Apply(Control, word="apply"):
    """Deals what follows from a concealed roll, and leaves it concealed."""

    entry_id: int
    on_its_card: bool = False  # the button is on the roll's private card, which the answer replaces


CANCEL = Cancel().button("Cancel")

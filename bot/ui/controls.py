"""What a button, a select or a form does, written into its id so that it outlives a restart."""

from dataclasses import astuple, dataclass, fields
from functools import cache
from typing import Any, ClassVar, dataclass_transform

from pydantic import TypeAdapter, ValidationError

from bot.ui.card import Button, Option, Select, Style

KINDS: dict[str, type["Control"]] = {}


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
        cls.word, KINDS[word] = word, dataclass(frozen=True)(cls)

    @property
    def ids(self) -> tuple[int | str, ...]:
        return tuple(int(value) if isinstance(value, bool) else value for value in astuple(self))

    def button(self, label: str, style: Style = "secondary") -> Button:
        return Button(label, self.word, self.ids, style)

    def select(self, placeholder: str, options: list[Option]) -> Select:
        return Select(placeholder, self.word, self.ids, options)


def custom_id(word: str, ids: tuple[int | str, ...]) -> str:
    return ":".join([word, *map(str, ids)])


def read(text: str) -> Control | None:
    """None for an id that this release does not know."""
    word, *rest = text.split(":", 1)
    if word not in KINDS:
        return None
    names = [field.name for field in fields(KINDS[word])]
    values = rest[0].split(":", len(names) - 1) if rest else []
    try:
        return _reader(word).validate_python(dict(zip(names, values, strict=False)))
    except ValidationError:
        return None


@cache
def _reader(word: str) -> TypeAdapter[Control]:
    return TypeAdapter(KINDS[word])


class Cancel(Control, word="cancel"):
    pass


class Undo(Control, word="undo"):
    entry_id: int


class View(Control, word="view"):
    entry_id: int


class Reveal(Control, word="reveal"):
    entry_id: int


class Apply(Control, word="apply"):
    entry_id: int
    on_its_card: bool = False  # the roll's private one, which the answer then takes the place of


CANCEL = Cancel().button("Cancel")

"""A roll kept under a name."""

from typing import NamedTuple

from bot.records.repeats import Authors, Repeat
from bot.rules.document import Document
from bot.text.names import fold

EVERYONES = 0  # in place of an owner


class SavedRoll(Document):
    name: str
    saved_by: int
    shared: bool = False
    repeat: Repeat

    @property
    def key(self) -> tuple[int, str]:
        """Its owner and folded name, which no other of its campaign has."""
        return EVERYONES if self.shared else self.saved_by, fold(self.name)

    @property
    def authors(self) -> Authors:
        named = self.repeat.authors
        return Authors(note=named.note or self.saved_by, options=named.options or self.saved_by)


class SavedRef(NamedTuple):
    id: int
    name: str
    shared: bool


class SavedView(NamedTuple):
    """With its characters' names. One that the reader may not know of, or that is gone, is None."""

    saved: SavedRoll
    character: str | None
    target: str | None
    words_left_out: bool = False  # as it was shared, since the table had not seen them


class SavedPage(NamedTuple):
    campaign_id: int
    campaign: str
    rolls: list[SavedView]
    page: int
    pages: int

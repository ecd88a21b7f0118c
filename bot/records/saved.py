"""Describes a roll that is kept under a name."""

from typing import NamedTuple, Self

from bot.records.repeats import Authors, Repeat
from bot.rules.document import Document
from bot.text.names import fold

EVERYONES = 0  # stored in place of the owner of a shared roll


class SavedRoll(Document):
    """Holds a roll under a name, for the player who saved it or, if it is shared, for the whole table."""

    name: str
    saved_by: int
    shared: bool = False
    repeat: Repeat

    @property
    def key(self) -> tuple[int, str]:
        """Returns its owner's id and its folded name, which no other saved roll of its campaign has."""
        if self.shared:
            return EVERYONES, fold(self.name)
        return self.saved_by, fold(self.name)

    @property
    def authors(self) -> Authors:
        """Returns who wrote its words, which is whoever saved it unless they were copied from another."""
        named = self.repeat.authors
        return Authors(note=named.note or self.saved_by, options=named.options or self.saved_by)

    def as_rolled(self) -> Self:
        """Returns it with the options that it is rolled with, whatever release or file it came from.

        A shared roll spends nothing, since whoever rolls it did not choose to.
        """
        options = self.repeat.options.to_repeat()
        if self.shared:
            options = options.without_spending()
        return self.replace(repeat=self.repeat.replace(options=options))


class SavedView(NamedTuple):
    """Holds a saved roll with its characters' names. One that is gone or hidden from the reader is None."""

    saved: SavedRoll
    character: str | None
    targets: list[str | None]
    words_left_out: bool = False  # as it was shared, since the table had not seen them


class SavedPage(NamedTuple):
    """Holds one page of the list of saved rolls."""

    campaign_id: int
    campaign: str
    rolls: list[SavedView]
    page: int
    pages: int

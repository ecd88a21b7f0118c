"""Describes pasted or typed stats that wait for their Save button, and their preview."""

from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from pydantic import Field

from bot.parsing.pasting.pieces import Question
from bot.records.guesses import Changing, Part
from bot.records.new_sheets import SheetPlan
from bot.rules.document import Document
from bot.rules.sheets import SheetEntry


class SheetEdit(Document):
    """Says which sheet a text is to change, and which revision of it the typist saw."""

    sheet_id: int
    revision: int
    whole: bool  # the text replaces every entry, as the form's does


class PasteDraft(Document):
    """Holds the text, and the choices made on its preview so far."""

    GONE: ClassVar = "That preview was saved or cancelled, or has expired."
    MOST_KEPT: ClassVar = 10

    kind: Literal["paste"] = "paste"
    name: str  # the character's
    target: SheetPlan | SheetEdit
    text: str
    answers: dict[str, bool] = Field(default_factory=dict)  # by topic, whether the first guess is right
    # By its text, what a piece is instead. None leaves it out.
    changes: dict[str, SheetEntry | None] = Field(default_factory=dict)

    def mentions(self) -> set[str]:
        """Returns the names of the sheets whose stats it may hold."""
        if isinstance(self.target, SheetPlan) and self.target.original:
            return {self.name, self.target.original}
        return {self.name}


class PastePreview(NamedTuple):
    """Holds what saving a text would do."""

    draft_id: int
    campaign: str
    character: str
    text: str
    parts: Sequence[Part]
    removed: Sequence[str]  # the entries that the sheet would lose
    remarks: Sequence[str]
    problem: str  # of an entry that the sheet has already
    question: Question | None  # the only thing in doubt, if it has just two answers
    changing: Changing | None
    is_empty: bool  # every part is left out

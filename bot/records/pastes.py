"""Describes pasted stats that wait for their Save button."""

from typing import ClassVar, Literal

from bot.rules.document import Document


class PasteDraft(Document):
    """Holds pasted text, and the choices made on its preview so far."""

    GONE: ClassVar = "That preview was saved, cancelled or replaced, or has expired."

    kind: Literal["paste"] = "paste"
    name: str  # the character's
    text: str

    def mentions(self) -> set[str]:
        """Returns the name of the sheet that it is for."""
        return {self.name}

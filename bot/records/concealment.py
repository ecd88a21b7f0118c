"""Where a secret or blind roll stands, for an entry as it is stored and as it is read back."""

from typing import Any


class Concealment:
    # Each subclass has these, as columns or as fields.
    kind: Any
    visibility: Any
    revealed_in: Any
    applied_in: Any

    @property
    def concealed(self) -> bool:
        """Secret or blind, and not yet revealed."""
        return self.visibility != "public" and self.revealed_in is None

    @property
    def held(self) -> bool:
        """It is a concealed roll, and whatever follows from its dice waits for Reveal or Apply."""
        return self.kind == "roll" and self.concealed and self.applied_in is None

    @property
    def held_blind(self) -> bool:
        return self.held and self.visibility == "blind"

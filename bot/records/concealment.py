"""Says where a secret or blind roll stands, for an entry as it is stored and as it is read back."""

from typing import Any


class Concealment:
    """Gives `EntryRow` and `LogEntry` the same answers about a secret or blind roll."""

    # Each subclass has these, as columns or as fields.
    kind: Any
    visibility: Any
    revealed_in: Any
    applied_in: Any

    @property
    def is_concealed(self) -> bool:
        """Says whether it is secret or blind, and not yet revealed."""
        return self.visibility != "public" and self.revealed_in is None

    @property
    def is_held(self) -> bool:
        """Says whether it is a concealed roll whose consequences wait for Reveal or Apply."""
        return self.kind == "roll" and self.is_concealed and self.applied_in is None

    @property
    def is_held_blind(self) -> bool:
        """Says whether it is a blind roll that is still held."""
        return self.is_held and self.visibility == "blind"

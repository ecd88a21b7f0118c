"""The one source of chance."""

from typing import Protocol

__all__ = ["Dice"]


class Dice(Protocol):
    """Supplies the faces of dice, as a `random.Random` does.

    Each die is one `randint(1, sides)`, and nothing else draws.
    """

    def randint(self, a: int, b: int, /) -> int:
        """Returns a whole number from `a` to `b`, both included."""

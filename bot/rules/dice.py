"""The one source of chance."""

from typing import Protocol

__all__ = ["Dice"]


class Dice(Protocol):
    """Each die is one `randint(1, sides)`, and nothing else draws."""

    def randint(self, a: int, b: int, /) -> int: ...

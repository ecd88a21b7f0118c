"""Lets a caller that others wait for limit how much formula text is worked out while it runs."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_letters_left: ContextVar[int | None] = ContextVar("letters_left", default=None)


class AllowanceSpent(Exception):
    """Stops the caller. It can call `work_out` where nobody waits, and that sheet then costs it nothing."""

    def __init__(self, work_out: Callable[[], None]) -> None:
        self.work_out = work_out


@contextmanager
def of_letters(letters: int) -> Iterator[None]:
    """Has the block raise AllowanceSpent rather than work out more than that."""
    token = _letters_left.set(letters)
    try:
        yield
    finally:
        _letters_left.reset(token)


def spend(letters: int, work_out: Callable[[], None]) -> None:
    """Takes a formula's letters from the allowance, if there is one. `work_out` does its whole sheet."""
    left = _letters_left.get()
    if left is None:
        return
    if letters > left:
        raise AllowanceSpent(work_out)
    _letters_left.set(left - letters)

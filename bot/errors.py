"""The errors whose text is meant for people."""

from collections.abc import Iterator
from contextlib import contextmanager

__all__ = ["Refusal"]


class Refusal(Exception):
    """Says no, with nothing rolled or changed. The plain-text message names the cause and the way out.

    A way out that needs a command's options is given apart, as `if_typed`, since a tap has no options.
    Within `worded_for_a_tap`, `if_tapped` takes its place, and names the select to change if one would help.
    """

    def __init__(
        self,
        message: str,
        *,
        typed: str | None = None,
        subject: str | None = None,
        if_typed: str = "",
        if_tapped: str = "",
        option: str | None = None,
    ) -> None:
        super().__init__(_sentences(message, if_typed))
        self.cause = message  # with any way out that holds however the user asked
        self.if_typed = if_typed
        self.if_tapped = if_tapped
        self.option = option  # the one that `if_typed` names, if /act lacks it
        self.typed = typed  # handed back, so that nobody has to type it again
        self.subject = subject  # the character whose name the message starts with


@contextmanager
def worded_for_a_tap(*, instead_of_selects: str | None = None) -> Iterator[None]:
    """Has a refusal speak of selects, and not of a command's options.

    For a button that has no selects beside it, `instead_of_selects` is the way out that replaces theirs.
    """
    try:
        yield
    except Refusal as refusal:
        if not (refusal.if_typed or refusal.if_tapped):
            raise
        way_out = refusal.if_tapped
        if way_out and instead_of_selects is not None:
            way_out = instead_of_selects
        raise Refusal(_sentences(refusal.cause, way_out), subject=refusal.subject) from None


@contextmanager
def worded_for_act() -> Iterator[None]:
    """Words a refusal as for a tap if its other way out needs an option that /act lacks."""
    try:
        yield
    except Refusal as refusal:
        if refusal.option is None:
            raise
        raise Refusal(_sentences(refusal.cause, refusal.if_tapped), subject=refusal.subject) from None


def _sentences(first: str, second: str) -> str:
    if not second:
        return first
    return f"{first} {second}"


class AlreadyDone(Exception):
    """Discord delivered an interaction again, and the first delivery has the answer."""


class Expired(Exception):
    """Discord has stopped waiting for an answer and told the user that it failed, so nothing was saved."""


class StorageDown(Exception):
    """The database is out of reach or full, and nothing was saved."""


class CommitUnknown(StorageDown):
    """The connection broke during the commit, which may have gone through."""


class CannotStart(Exception):
    """The bot has a problem that its host must mend before it can start."""


class Unsettled(Refusal):
    """A character's secret failure must be applied or revealed before it rolls again."""

    def __init__(self, message: str, *, subject: str, entry_id: int) -> None:
        super().__init__(message, subject=subject)
        self.entry_id = entry_id

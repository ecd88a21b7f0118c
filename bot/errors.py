"""The errors whose text is meant for people."""

__all__ = ["Refusal"]


class Refusal(Exception):
    """Says no, with nothing rolled or changed. The plain-text message names the cause and the way out."""

    def __init__(self, message: str, *, typed: str | None = None, subject: str | None = None) -> None:
        super().__init__(message)
        self.typed = typed  # handed back, so that nobody has to type it again
        self.subject = subject  # the character whose name the message starts with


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

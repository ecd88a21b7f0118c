"""Keeps a job that the bot runs by itself going after an error."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from bot.errors import StorageDown

log = logging.getLogger(__name__)


@contextmanager
def logging_errors(doing: str) -> Iterator[None]:
    """Logs an error in place of raising it. The job's next run does what was left undone."""
    try:
        yield
    except StorageDown as error:
        log.warning("%s waits for the database: %s", doing.capitalize(), error)
    except Exception:  # an error that escaped would end the job's loop for good
        log.exception("Unexpected error while %s", doing)

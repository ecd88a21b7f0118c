"""What the jobs that the bot runs by itself share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from discord.ext import commands

from bot.errors import StorageDown

log = logging.getLogger(__name__)


def is_ours(bot: commands.AutoShardedBot, server_id: int) -> bool:
    """Says whether the server is on one of this process's shards."""
    if bot.shard_ids is None:
        return True
    shard_id = (server_id >> 22) % (bot.shard_count or 1)  # Discord's own formula
    return shard_id in bot.shard_ids


@contextmanager
def logging_errors(doing: str) -> Iterator[None]:
    """Logs an error in place of raising it. The job's next run does what was left undone."""
    try:
        yield
    except StorageDown as error:
        log.warning("%s waits for the database: %s", doing.capitalize(), error)
    except Exception:  # an error that escaped would end the job's loop for good
        log.exception("Unexpected error while %s", doing)

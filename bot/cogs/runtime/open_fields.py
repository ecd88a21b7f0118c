"""Remembers what each option that is being typed into can offer, so that a keystroke needs no read."""

import asyncio
from collections.abc import Hashable
from typing import NamedTuple

from cachetools import TTLCache

from bot.play.core.table import Caller
from bot.play.suggestions import Offered
from bot.store.database import Database

_FIELDS_REMEMBERED = 500
# A server's own commits end a field at once. This bounds the wait for one by the host's `threefold forget`.
_SECONDS_REMEMBERED = 5


class FieldKey(NamedTuple):
    """All that a field's offers depend on: what it asks, who asks with which rights, and the data."""

    question: Hashable
    server_id: int
    user_id: int
    channel_id: int
    manages_server: bool
    role_ids: frozenset[int]
    data_version: int


class OpenFields:
    """Holds each field's offers until its server's next write."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._offered: TTLCache[FieldKey, Offered] = TTLCache(
            _FIELDS_REMEMBERED, _SECONDS_REMEMBERED, timer=_loop_time
        )

    def key_for(self, caller: Caller, question: Hashable) -> FieldKey | None:
        """Returns the field's key as things stand, or None if nothing may be remembered just now.

        Take it before reading, so that what a write overtakes is kept under a key that nobody asks for again.
        """
        if caller.server_id is None:
            return None
        version = self._database.version_of(caller.server_id)
        if version is None:
            return None
        return FieldKey(
            question=question,
            server_id=caller.server_id,
            user_id=caller.user_id,
            channel_id=caller.channel_id,
            manages_server=caller.manages_server,
            role_ids=caller.role_ids,
            data_version=version,
        )

    def recall(self, key: FieldKey) -> Offered | None:
        return self._offered.get(key)

    def remember(self, key: FieldKey, offered: Offered) -> None:
        self._offered[key] = offered


def _loop_time() -> float:
    return asyncio.get_running_loop().time()

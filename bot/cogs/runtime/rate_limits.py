"""Watches Discord's limit on posts, so that a card which has another way need not wait for it.

discord.py sleeps through a rate limit and tells nobody, so this reads Discord's replies as they arrive.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from contextvars import ContextVar
from time import monotonic
from weakref import WeakValueDictionary

from aiohttp import ClientSession, TraceConfig, TraceRequestEndParams
from cachetools import LRUCache

_POST_PATH = re.compile(r"/channels/([0-9]+)/messages$")
_TOO_MANY_REQUESTS = 429
_CHANNELS_REMEMBERED = 2_000
# True until a hurried post has had a reply. After any other than a 429, the card may be in the channel.
_may_give_up: ContextVar[bool] = ContextVar("may_give_up", default=False)


class PostLimited(Exception):
    """The card was not posted, because it would have had to wait for a rate limit."""


class PostLimits:
    """Knows until when each channel, or the whole bot, has no post to spare."""

    def __init__(self) -> None:
        self.trace = TraceConfig()  # for the client's `http_trace`
        self.trace.on_request_end.append(self._note_reply)
        self.trace.on_request_exception.append(self._note_failure)
        self._bot_limited_until = 0.0
        self._limited_until: LRUCache[int, float] = LRUCache(_CHANNELS_REMEMBERED)
        self._turns: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def without_waiting(self, channel_id: int) -> AsyncIterator[None]:
        """Has the block's post raise PostLimited if the channel is limited, or Discord replies that it is."""
        self._require_room(channel_id)
        # They take turns, so that each knows what Discord told the one before.
        async with self._turns.setdefault(channel_id, asyncio.Lock()):
            self._require_room(channel_id)
            _may_give_up.set(True)
            try:
                yield
            finally:
                _may_give_up.set(False)

    def _require_room(self, channel_id: int) -> None:
        if monotonic() < max(self._bot_limited_until, self._limited_until.get(channel_id, 0)):
            raise PostLimited

    async def _note_reply(
        self, _session: ClientSession, _context: object, sent: TraceRequestEndParams
    ) -> None:
        self._note_limits(sent)
        may_give_up = _may_give_up.get()
        _may_give_up.set(False)
        if may_give_up and sent.response.status == _TOO_MANY_REQUESTS:
            sent.response.close()
            raise PostLimited

    async def _note_failure(self, _session: ClientSession, _context: object, _failure: object) -> None:
        _may_give_up.set(False)

    def _note_limits(self, sent: TraceRequestEndParams) -> None:
        headers = sent.response.headers
        is_refused = sent.response.status == _TOO_MANY_REQUESTS
        if is_refused and "X-RateLimit-Global" in headers:
            self._bot_limited_until = monotonic() + float(headers.get("Retry-After", 1))
            return
        post = _POST_PATH.search(sent.url.path)
        if sent.method != "POST" or not post:
            return
        if is_refused:
            self._limited_until[int(post[1])] = monotonic() + float(headers.get("Retry-After", 1))
        elif headers.get("X-RateLimit-Remaining") in ("0", "1"):
            # The last is left unused, since discord.py sleeps after that post before it returns the message.
            self._limited_until[int(post[1])] = monotonic() + float(headers.get("X-RateLimit-Reset-After", 1))

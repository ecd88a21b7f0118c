"""Makes a request to Discord again when it fails for a moment."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.cogs.runtime.discord_errors import UNREACHABLE, is_temporary

T = TypeVar("T")

# In seconds.
PAUSES = (0.1, 0.4)  # before each retry
LANDING = 3  # that a request which seemed to fail is given to take effect after all


async def with_retries(request: Callable[[], Awaitable[T]]) -> T:
    """Makes a request, and again after a temporary failure. It must do no harm if it arrives twice."""
    for pause in PAUSES:
        try:
            return await request()
        except UNREACHABLE as error:
            if not is_temporary(error):
                raise
            await asyncio.sleep(pause)
    return await request()


async def let_it_land() -> None:
    """Waits for a request that seemed to fail, before anyone asks Discord whether it did."""
    await asyncio.sleep(LANDING)

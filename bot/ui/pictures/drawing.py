"""Draws pictures off the event loop: on a thread, or in a child process."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import TypeVar

from bot.workers.child import Child

T = TypeVar("T")

# A program that runs for long sets this, so that Matplotlib and Pillow do not stay in its memory.
DRAWN_IN: ContextVar[Child | None] = ContextVar("DRAWN_IN", default=None)
_THREAD = ThreadPoolExecutor(max_workers=1, thread_name_prefix="drawing")  # Matplotlib is not thread-safe


async def draw_picture(draw: Callable[[T], bytes], subject: T) -> bytes:
    """Returns the image that `draw(subject)` makes."""
    child = DRAWN_IN.get()
    if child:
        return await child.run(draw, subject)
    return await asyncio.get_running_loop().run_in_executor(_THREAD, draw, subject)

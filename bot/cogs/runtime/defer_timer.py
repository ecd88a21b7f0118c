"""Tells each slow answer when to defer, before Discord's three seconds run out."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable

PATIENCE = 1.5  # seconds, of the 3 that Discord allows


class DeferTimer:
    """Every answer gets the same wait, so one timer, set for the oldest, serves them all."""

    def __init__(self) -> None:
        self._line: OrderedDict[Callable[[], None], float] = OrderedDict()
        self._timer: asyncio.TimerHandle | None = None

    def set(self, wake: Callable[[], None]) -> None:
        self._line[wake] = asyncio.get_running_loop().time() + PATIENCE
        if not self._timer:
            self._wind()

    def cancel(self, wake: Callable[[], None]) -> None:
        self._line.pop(wake, None)
        if self._timer and not self._line:
            self._timer.cancel()
            self._timer = None

    def _wind(self) -> None:
        self._timer = asyncio.get_running_loop().call_at(self._next(), self._ring)

    def _ring(self) -> None:
        self._timer, now = None, asyncio.get_running_loop().time()
        while self._line and self._next() <= now:
            wake, _ = self._line.popitem(last=False)
            wake()
        if self._line:
            self._wind()

    def _next(self) -> float:
        return next(iter(self._line.values()))

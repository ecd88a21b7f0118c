"""Ties each kind of `Control` to the method of a cog that answers it."""

import inspect
from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from bot.cogs.runtime.answer import Answer
from bot.ui.controls import Control

Method = TypeVar("Method", bound=Callable[[Any, Answer, Any], Awaitable[None]])
Handler = Callable[[Answer, Control], Awaitable[None]]


def handles(*kinds: type[Control]) -> Callable[[Method], Method]:
    """Marks a cog's `async def method(self, answer, tap)` as the one that answers those controls."""

    def mark(method: Method) -> Method:
        vars(method)["kinds"] = kinds
        return method

    return mark


def handlers_of(cogs: Iterable[object]) -> dict[type[Control], Handler]:
    """Returns the method that answers each kind of control, from among those cogs."""
    handlers = {}
    for cog in cogs:
        for name, method in inspect.getmembers(type(cog), inspect.isfunction):
            for kind in vars(method).get("kinds", ()):
                handlers[kind] = getattr(cog, name)
    return handlers

"""What the live cards ask of Discord, and how that can fail. `cogs/runtime/` supplies the function."""

from collections.abc import Awaitable, Callable

from bot.cogs.live.followed import FollowedMessage
from bot.ui.card import Card

# Makes the message show the card, or raises one of the errors below.
EditMessage = Callable[[FollowedMessage, Card], Awaitable[None]]


class MessageLost(Exception):
    """The message has been deleted, or the bot may not edit it any more."""


class ThreadClosed(Exception):
    """The message's thread is archived or locked, so it can't be edited until that is opened again."""


class ShutOutOfThread(Exception):
    """The message can't be edited until the bot is added to its private thread, or someone taps it."""


class EditFailed(Exception):
    """The edit may or may not have been made, and is worth trying again."""

"""The ways in which a request to Discord fails."""

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # what any request may raise

# Discord's own codes.
_UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
TOO_MANY_EMOJIS = 30008
ALREADY_ANSWERED = 40060
MISSING_ACCESS = 50001
_INVALID_WEBHOOK_TOKEN = 50027
_ARCHIVED_THREAD = 50083
_LOCKED_THREAD = 160005


def has_code(error: Exception, code: int) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == code


def is_bad_request(error: Exception) -> bool:
    """Says whether Discord found fault with what was sent."""
    return isinstance(error, discord.HTTPException) and error.status == 400 and not is_thread_closed(error)


def is_dead_token(error: Exception) -> bool:
    """Says whether Discord no longer takes an interaction's token, or never did."""
    return has_code(error, _UNKNOWN_WEBHOOK) or has_code(error, _INVALID_WEBHOOK_TOKEN)


def is_thread_closed(error: Exception) -> bool:
    """Says whether the thread is archived or locked. Discord tells of either in a 400 or in a 403."""
    return has_code(error, _ARCHIVED_THREAD) or has_code(error, _LOCKED_THREAD)


def is_temporary(error: Exception) -> bool:
    """Says whether the network or Discord itself failed, so that the same request may yet succeed."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500

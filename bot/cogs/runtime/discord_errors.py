"""The ways in which a request to Discord fails."""

import aiohttp
import discord

UNREACHABLE = (discord.HTTPException, aiohttp.ClientError, OSError)  # what any request may raise

# Discord's own codes.
UNKNOWN_INTERACTION = 10062
TOO_MANY_EMOJIS = 30008
ALREADY_ANSWERED = 40060
ARCHIVED_THREAD = 50083


def has_code(error: Exception, code: int) -> bool:
    return isinstance(error, discord.HTTPException) and error.code == code


def is_bad_request(error: Exception) -> bool:
    """Says whether Discord found fault with what was sent."""
    return isinstance(error, discord.HTTPException) and error.status == 400


def is_temporary(error: Exception) -> bool:
    """Says whether the network or Discord itself failed, so that the same request may yet succeed."""
    return not isinstance(error, discord.HTTPException) or error.status >= 500

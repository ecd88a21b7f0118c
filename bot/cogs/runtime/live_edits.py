"""Edits the message of a live card, for the `CardUpdater`."""

from collections.abc import Mapping

import discord

from bot.cogs.live.editing import EditFailed, MessageLost, ShutOutOfThread, ThreadClosed
from bot.cogs.live.followed import FollowedMessage
from bot.cogs.runtime import access, messages
from bot.cogs.runtime.discord_errors import (
    MISSING_ACCESS,
    UNREACHABLE,
    has_code,
    is_dead_token,
    is_thread_closed,
)
from bot.ui.card import Card


async def edit_message(
    client: discord.Client, emojis: Mapping[str, str], message: FollowedMessage, card: Card
) -> None:
    """Makes the message show the card: by its interaction's token if that works, or else as the bot."""
    place = message.place
    try:
        if await _edit_by_token(emojis, message, card):
            return
        if message.viewer:  # nothing else can edit a private message
            raise MessageLost
        channel = client.get_partial_messageable(place.channel_id)
        await channel.get_partial_message(place.message_id).edit(**messages.edited_message(card, emojis))
    except UNREACHABLE as error:
        if is_thread_closed(error):
            raise ThreadClosed from error
        if has_code(error, MISSING_ACCESS) and access.may_be_private_thread(client, place.channel_id):
            raise ShutOutOfThread from error
        if isinstance(error, discord.NotFound | discord.Forbidden):
            raise MessageLost from error
        raise EditFailed(error) from error


async def _edit_by_token(emojis: Mapping[str, str], message: FollowedMessage, card: Card) -> bool:
    """Edits the message by its token, or returns False if it has none that Discord still takes."""
    if message.token is None:
        return False
    try:
        await message.token.edit(**messages.edited_message(card, emojis))
    except discord.HTTPException as error:
        if not is_dead_token(error):
            raise
        message.token = None
        return False
    return True

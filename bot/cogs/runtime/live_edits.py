"""Edits the message of a live card, for the `CardUpdater`."""

from collections.abc import Mapping

import discord

from bot.cogs.live.editing import EditFailed, MessageLost, ThreadArchived
from bot.cogs.live.followed import FollowedMessage
from bot.cogs.runtime import messages
from bot.cogs.runtime.discord_errors import ARCHIVED_THREAD, UNREACHABLE, has_code
from bot.ui.card import Card


async def edit_message(
    client: discord.Client, emojis: Mapping[str, str], message: FollowedMessage, card: Card
) -> None:
    """Makes the message show the card: by its interaction's token if it has one, or else as the bot."""
    arguments = messages.edited_message(card, emojis)
    try:
        if message.token:
            await message.token.edit(**arguments)
        else:
            channel = client.get_partial_messageable(message.place.channel_id)
            await channel.get_partial_message(message.place.message_id).edit(**arguments)
    except (discord.NotFound, discord.Forbidden) as error:
        raise MessageLost from error
    except UNREACHABLE as error:
        if has_code(error, ARCHIVED_THREAD):
            raise ThreadArchived from error
        raise EditFailed(error) from error

"""Posts cards as the bot itself, with no interaction's token, and finds those that may have been posted."""

import logging
from collections.abc import Container, Mapping

import discord

from bot.cogs.runtime import messages
from bot.cogs.runtime.discord_errors import is_temporary
from bot.cogs.runtime.retries import with_retries
from bot.cogs.runtime.services import Interaction
from bot.ui.card import Card

log = logging.getLogger(__name__)

_MESSAGES_SEARCHED = 200


async def post_card(
    client: discord.Client, channel_id: int, card: Card, emojis: Mapping[str, str], *, nonce: str
) -> discord.Message | None:
    """Posts the card, or returns None if Discord refuses it. Discord posts only once for each `nonce`.

    If this raises, the card may have been posted.
    """
    channel = client.get_partial_messageable(channel_id)
    try:
        return await with_retries(lambda: channel.send(**messages.new_message(card, emojis), nonce=nonce))
    except discord.HTTPException as error:
        if is_temporary(error):
            raise
        log.info("Could not post in channel %d: %s", channel_id, error)
        return None


async def find_card(interaction: Interaction, card: Card, *, other_than: Container[int]) -> int | None:
    """Returns the id of the message in which the card has reached the interaction's channel, if it has."""
    assert interaction.channel_id
    channel = interaction.client.get_partial_messageable(interaction.channel_id)

    async def read_history() -> list[discord.Message]:
        history = channel.history(after=discord.Object(interaction.id), limit=_MESSAGES_SEARCHED)
        return [message async for message in history]

    for message in await with_retries(read_history):
        if message.id in other_than or not _may_answer(message, interaction):
            continue
        if messages.is_headed_like(message, card):
            return message.id
    return None


def _may_answer(message: discord.Message, interaction: Interaction) -> bool:
    """Says whether the message is the bot's, and no reply to another interaction."""
    if message.author != interaction.client.user:
        return False
    return message.interaction_metadata is None or message.interaction_metadata.id == interaction.id

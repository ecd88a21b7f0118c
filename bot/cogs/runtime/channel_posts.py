"""Posts cards as the bot itself, with no interaction's token, and finds those that may have been posted."""

import logging
from collections.abc import Container, Mapping
from functools import partial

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
    read = partial(
        own_messages,
        interaction.client,
        interaction.channel_id,
        after=interaction.id,
        among=_MESSAGES_SEARCHED,
    )
    for message in await with_retries(read):
        if message.id in other_than or _answers_another(message, interaction):
            continue
        if messages.is_headed_like(message, card):
            return message.id
    return None


async def own_messages(
    client: discord.Client, channel_id: int, *, after: int, among: int
) -> list[discord.Message]:
    """Returns the bot's messages among the first so many that follow that id in the channel."""
    history = client.get_partial_messageable(channel_id).history(after=discord.Object(after), limit=among)
    return [message async for message in history if message.author == client.user]


def _answers_another(message: discord.Message, interaction: Interaction) -> bool:
    """Says whether the message is a reply to some other interaction."""
    return message.interaction_metadata is not None and message.interaction_metadata.id != interaction.id

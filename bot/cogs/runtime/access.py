"""What the bot may do by its own right where an interaction happens. Replies need no permission."""

from typing import Any

import discord


def may_edit(interaction: discord.Interaction[Any]) -> bool:
    """Says whether the bot has the permissions to edit its cards here."""
    return interaction.app_permissions.view_channel and interaction.app_permissions.embed_links


def may_post(interaction: discord.Interaction[Any]) -> bool:
    """Says whether the bot has the permissions to post a card here."""
    if not may_edit(interaction):
        return False
    if isinstance(interaction.channel, discord.Thread):
        return interaction.app_permissions.send_messages_in_threads
    return interaction.app_permissions.send_messages


def needs_token(interaction: discord.Interaction[Any]) -> bool:
    """Says whether public cards here should be edited by an interaction's token for as long as it lasts.

    A private thread is closed to a bot that was not added to it, whatever its permissions say.
    """
    return _is_private_thread(interaction.channel) or not may_edit(interaction)


def may_be_private_thread(client: discord.Client, channel_id: int) -> bool:
    """Says whether that may be a private thread. The bot knows of every channel, even those it can't view."""
    channel = client.get_channel(channel_id)
    return channel is None or _is_private_thread(channel)


def _is_private_thread(channel: object) -> bool:
    return isinstance(channel, discord.Thread) and channel.is_private()

"""Who can view a server's channels, from what discord.py has cached of its roles and overwrites."""

from typing import Any

import discord

from bot.play.core.table import Channels


class ServerChannels(Channels):
    """Works out who can view what, only when asked: few commands do, and a server may have 500 channels."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self._server = interaction.guild
        self._user = interaction.user

    def viewable(self) -> set[int]:
        if self._server is None or not isinstance(self._user, discord.Member):
            return set()
        channels = self._server.channels
        return {channel.id for channel in channels if channel.permissions_for(self._user).view_channel}

    def is_open(self, channel_id: int) -> bool:
        if self._server is None:
            return False
        channel = self._server.get_channel(channel_id)
        if channel is None:
            return False
        shuts_someone_out = any(overwrite.view_channel is False for overwrite in channel.overwrites.values())
        return channel.permissions_for(channel.guild.default_role).view_channel and not shuts_someone_out

    def open_to_all(self) -> set[int]:
        if self._server is None:
            return set()
        return {channel.id for channel in self._server.channels if self.is_open(channel.id)}

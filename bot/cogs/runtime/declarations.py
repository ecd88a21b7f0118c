"""Tells Discord which commands work outside a server, so that its clients offer only those there.

Any other command is for servers alone. A number's limits go beside its option, as an `app_commands.Range`.
Both only guide a client, which may be out of date, so the use cases check all of this again.
"""

from typing import TypeVar

from discord import app_commands

T = TypeVar("T")


def works_anywhere(command: T) -> T:
    """Offers a command or a group in DMs too, and to people who add the bot to their own account.

    Discord takes this only for a whole top-level command, so a group has it if any part needs no server.
    """
    in_every_chat = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=True)
    with_either_install = app_commands.allowed_installs(guilds=True, users=True)
    return in_every_chat(with_either_install(command))

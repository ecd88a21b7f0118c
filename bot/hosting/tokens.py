"""Checks the bot's token, and says how to get one."""

import re

from bot.errors import CannotStart
from bot.hosting import config

GET_A_TOKEN = """\
To get a token, make an application at https://discord.com/developers/applications, open its Bot page and
press Reset Token. Then put DISCORD_TOKEN=<the token> in a file called .env, in this folder.
Keep it from other users: chmod 600 .env"""
REJECTED = f"Discord rejected DISCORD_TOKEN.\n{GET_A_TOKEN}"

_PRINTABLE_ASCII = re.compile(r"[!-~]+")


def token_in(settings: config.Settings) -> str:
    """Returns the token. Raises CannotStart if there is none, or if it could not be one."""
    token = ""
    if settings.discord_token:
        token = settings.discord_token.get_secret_value().strip()
    if not token:
        raise CannotStart(f"No DISCORD_TOKEN is set.\n{GET_A_TOKEN}\n`threefold demo` needs none.")
    if not _PRINTABLE_ASCII.fullmatch(token):
        raise CannotStart(f"DISCORD_TOKEN has a space or a stray character in it.\n{GET_A_TOKEN}")
    return token

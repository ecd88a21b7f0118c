"""The bot's token, and how to get one."""

import re
from pathlib import Path

from bot.errors import CannotStart
from bot.hosting import config

GET_A_TOKEN = """\
To get a token, make an application at https://discord.com/developers/applications, open its Bot page and
press Reset Token. Then put DISCORD_TOKEN=<the token> in a file called .env, in this folder.
Keep it from other users: chmod 600 .env"""
REJECTED = f"Discord rejected DISCORD_TOKEN.\n{GET_A_TOKEN}"


def token_in(settings: config.Settings) -> str:
    token = settings.discord_token.get_secret_value().strip() if settings.discord_token else ""
    if not token:
        raise CannotStart(f"No DISCORD_TOKEN is set.\n{how_to_set_a_token()}\n`threefold demo` needs none.")
    if not re.fullmatch(r"[!-~]+", token):
        raise CannotStart(f"DISCORD_TOKEN has a space or a stray character in it.\n{GET_A_TOKEN}")
    return token


def how_to_set_a_token() -> str:
    return "Rename .env.txt to .env: Notepad added the ending." if Path(".env.txt").exists() else GET_A_TOKEN

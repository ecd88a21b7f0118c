"""Starts `threefold` as `launcher` does, but so that it does the same on a slow machine as on a fast one.

A real process can't share simcord's clock. So its own decides nothing: no answer is deferred for being slow,
which would change what is sent, and can let a command expire. Its pauses are also cut short.
"""

import asyncio

from bot.cogs.live import card_updater
from bot.cogs.runtime import deadline
from tests.harness import launcher

_TIMES_AS_FAST = 20


def run(*arguments):
    sleep = asyncio.sleep
    # discord.py has no setting for the seconds that it sleeps before a retry.
    asyncio.sleep = lambda seconds, result=None: sleep(seconds / _TIMES_AS_FAST, result)
    card_updater.PAUSES = [pause / _TIMES_AS_FAST for pause in card_updater.PAUSES]
    deadline.PATIENCE = 3600
    launcher.run(*arguments)

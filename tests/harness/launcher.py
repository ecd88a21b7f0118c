"""`threefold`, aimed at the stand-in. Apart from the tests, so that a new process imports none."""

import os
import sys

import discord
import yarl

from bot.hosting.cli import main


def run(stand_in, folder, environment, arguments):
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    output = os.open("output", os.O_WRONLY | os.O_APPEND | os.O_CREAT)
    for stream in (sys.stdout, sys.stderr):
        os.dup2(output, stream.fileno())
    discord.http.Route.BASE = f"{stand_in}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(stand_in)
    discord.backoff.ExponentialBackoff.delay = lambda _: 0.01  # before it reconnects
    sys.exit(main(arguments))

"""`threefold run`, aimed at the stand-in whose URL comes first. More arguments are its dice, in a loop."""

import sys
from functools import partial
from itertools import cycle
from types import SimpleNamespace

import discord
import yarl


def aim_at(stand_in):
    discord.http.Route.BASE = f"{stand_in}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(stand_in)


if __name__ == "__main__":
    from bot.hosting import cli, run

    aim_at(sys.argv[1])
    if sys.argv[2:]:
        faces = cycle(map(int, sys.argv[2:]))
        run.create_bot = partial(run.create_bot, rng=SimpleNamespace(randint=lambda *_: next(faces)))
    sys.exit(cli.main(["run"]))

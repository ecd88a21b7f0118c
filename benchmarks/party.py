"""A small party to measure on, in a server of the stand-in."""

import json
from itertools import cycle, islice

from benchmarks.loopback import running
from bot.rules.degree import ATTRIBUTES
from tests.harness import simulator

NAMES = ["Vex", "Oru", "Kit", "Nova", "Zed", "Ivy Lane", "Rook Vane", "Tam Reed", "Cleo Marsh", "Matt Stone"]


async def seat(bot):
    server = await bot.server()
    await server.does("campaign create", name="Bench")
    for name in NAMES:
        await server.does("sheet create", name=name, system="degree", stats="Strength 0, skill Climbing 1")
    return server


async def start_a_fight(bot):
    """Returns a server where four fight four, and Vex's panel. Half of her hits get through armor."""
    server = await bot.server()
    await server.does("campaign create", name="Bench", game="degree")
    for name in NAMES[:4]:
        await server.does("sheet create", name=name, stats="Strength 3, Endurance 2, weapon Pipe 1d2")
    await server.does(
        "sheet create", name="Bandit", count=4, stats="Endurance 10, stat Armor 1, weapon Club 1d6"
    )
    await server.does("fight start", who="Bandit")
    [panel] = await server.send(server.command("play", character="Vex"))
    return server, panel


def aimed(server, command, count, **options):
    """At every reserve of every character in turn, so that none reaches its floor."""
    targets = cycle({"attribute": attribute, "character": name} for attribute in ATTRIBUTES for name in NAMES)
    return [server.command(command, **target, **options) for target in islice(targets, count)]


async def heal(server):
    await server.send(*(server.command("reserve heal", character=name) for name in NAMES))
    simulator.forget_traffic(server)


def bare_bot(url, sent):
    """One that answers with the card that `sent` got."""
    return running(url, json.dumps(sent.body), module="benchmarks.bare")

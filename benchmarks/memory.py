"""Resident memory of the bot's own process and its children."""

import asyncio
import time
from threading import Event

from benchmarks import heavy, party
from benchmarks.loopback import running

WARM_UP, COMMANDS, BATCH = 1_000, 3_000, 50


async def play(server, count):
    """Rolls in all three games, and what goes with them."""
    for _ in range(count // BATCH):
        others = [
            ("flux check", {"power": "12", "against": "11"}),
            ("effort roll", {"tn": 6, "training": "2d6"}),
            ("roll", {"dice": "2d6"}),
            ("turn next", {}),
            ("log", {}),
        ]
        pending = party.aimed(server, "degree test", 20)
        await server.send(*pending, *(server.command(name, **options) for name, options in others * 4))
        await party.heal(server)
    return server.bot.megabytes


async def peak(bot, work):
    done = Event()

    def watch():
        most = 0
        while not done.is_set():
            most = max(most, bot.megabytes)
            time.sleep(0.05)
        return most

    watching = asyncio.create_task(asyncio.to_thread(watch))
    try:
        await work
    finally:
        done.set()
    return await watching


async def measure(new_database):
    async with running(new_database()) as bot:
        server = await party.seat(bot)
        before, after = await play(server, WARM_UP), await play(server, COMMANDS)
        yield f"Memory at rest, after {WARM_UP:,} commands", f"{before:.0f} MB", "at most 130 MB"
        yield f"Its growth over {COMMANDS:,} more", f"{after / before - 1:.1%}", "under 10%"
        chart = await peak(bot, server.does("flux odds", power="12", against="11"))
        yield "Memory during a chart", f"{chart:.0f} MB", "at most 350 MB"
    table = await heavy.built(url := new_database())
    for label, work in heavy.WORK.items():
        async with running(url) as bot:
            most = await peak(bot, work(await bot.server(like=table)))
        yield f"Memory during {label}", f"{most:.0f} MB", "at most 350 MB"

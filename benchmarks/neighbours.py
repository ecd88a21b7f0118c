"""A small server's rolls and autocompletes while another does its heaviest work, against when it is idle."""

import asyncio
from statistics import mean

from benchmarks import heavy, party
from benchmarks.loopback import running
from tests.harness.dice import LUCK

PAUSE, IDLE = 0.1, 2  # seconds


async def playing_during(server, work):
    """Sends on time whether or not the last was answered, so that a stall counts for as long as it lasts."""
    busy, rolls, lists = asyncio.create_task(work), [], []
    async with asyncio.TaskGroup() as waiting:
        while not busy.done():
            rolls.append(server.command("degree test", attribute="Strength", character="Vex"))
            lists.append(server.command("degree test", focused="character", character="v"))
            for sent in (rolls[-1], lists[-1]):
                waiting.create_task(server.send(sent))
                await asyncio.sleep(PAUSE / 2)
    await busy
    assert all(sent.expired or sent.body.get("embeds") for sent in rolls)
    return rolls, lists


async def measure(new_database):
    table = await heavy.built(url := new_database())
    heavy.files()
    async with running(url, *LUCK[5]) as bot:
        small, large = await party.seat(bot), await bot.server(like=table)
        await playing_during(small, asyncio.sleep(IDLE / 2))  # a first use of each statement compiles it
        for label, work in heavy.WORK.items():
            quiet, _ = await playing_during(small, asyncio.sleep(IDLE))
            rolls, lists = await playing_during(small, work(large))
            idle, busy = ([sent.seconds * 1000 for sent in each] for each in (quiet, rolls))
            expired = sum(sent.expired for sent in rolls)
            empty = sum(sent.expired or not sent.body["choices"] for sent in lists)
            result = (
                f"{mean(busy) / mean(idle):.1f} times ({mean(busy):.0f} ms against {mean(idle):.1f} ms; "
                f"worst {max(busy):.0f} ms); of {len(rolls)}, {expired} expired and {empty} lists empty"
            )
            yield f"A neighbour's mean roll during {label}", result, "at most 3 times; none; none"

"""500 commands at once, against a bare discord.py bot that sends each card after a plain transaction."""

import asyncio
from statistics import median, quantiles
from time import perf_counter

from benchmarks import party
from benchmarks.loopback import running
from tests.harness.dice import LUCK

BURST, ROUNDS = 500, 3
COMMANDS = {"reserve damage": {"amount": 1}, "degree test": {}}


async def burst(server, command, **options):
    """Seconds until the last card."""
    pending = party.aimed(server, command, BURST, **options)
    start = perf_counter()
    await server.send(*pending)
    seconds = perf_counter() - start
    assert all(" lost" in sent.words for sent in pending)
    return seconds


async def typing_during(server, busy):
    waits = []
    while not busy.done():
        sent = await server.does("degree test", focused="attribute", attribute="st", character="Vex")
        assert sent.body["choices"]
        waits.append(sent.seconds * 1000)
    await busy
    return waits


async def measure(new_database):
    async with running(new_database(), *LUCK[-1]) as bot:  # every test fails
        server = await party.seat(bot)
        for command, options in COMMANDS.items():
            first = await server.does(command, attribute="Strength", character="Vex", **options)
            async with party.bare_bot(new_database(), first) as bare:
                plain, pairs = await bare.server(), []
                for _ in range(ROUNDS):
                    await party.heal(server)
                    pairs.append(
                        (await burst(server, command, **options), await burst(plain, "roll", store="driver"))
                    )
            ours, theirs = map(median, zip(*pairs, strict=True))
            result = f"{ours / theirs:.1f} times ({ours:.2f} s against {theirs:.2f} s)"
            yield (
                f"Burst of {BURST} /{command}, against a bare bot",
                result,
                "at most 3 times on SQLite, 4 on PostgreSQL",
            )
        await party.heal(server)
        waits = await typing_during(server, asyncio.create_task(burst(server, "degree test")))
    p99 = quantiles(waits, n=100, method="inclusive")[-1]
    spread = f"median {median(waits):.0f}, worst {max(waits):.0f}, of {len(waits)}"
    yield "That server's autocomplete during a burst, p99", f"{p99:.0f} ms ({spread})", "under 100 ms"

"""500 commands at once through the real command tree, against 500 plain sqlite3 transactions."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import islice
from statistics import median, quantiles
from time import perf_counter

from benchmarks.party import seated, targets
from tests.harness import simulator
from tests.harness.reply import Reply

BURST = 500
ROUNDS = 5
COMMANDS = {"/reserve damage": "/reserve damage amount:1", "failing /degree test": "/degree test"}


def plain_sqlite(path):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.executescript("""
            PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;
            CREATE TABLE IF NOT EXISTS reserve (id INTEGER PRIMARY KEY, lost INTEGER);
            CREATE TABLE IF NOT EXISTS log (id INTEGER PRIMARY KEY, lost INTEGER);
            INSERT OR IGNORE INTO reserve VALUES (1, 0);
        """)
        start = perf_counter()
        for _ in range(BURST):
            db.execute("BEGIN IMMEDIATE")
            [(lost,)] = db.execute("SELECT lost FROM reserve WHERE id = 1")
            db.execute("UPDATE reserve SET lost = ? WHERE id = 1", (lost + 1,))
            db.execute("INSERT INTO log (lost) VALUES (?)", (lost + 1,))
            db.execute("COMMIT")
        return perf_counter() - start


async def burst(table, command, waits=None):
    """With `waits`, someone types all through the burst, and each autocomplete's wait is added to it."""
    pending = [table.ana.run_later(f"{command} {target}") for target in islice(targets(), BURST)]
    start = perf_counter()
    with simulator.real_time(table.env):
        simulator.emit(table.env, [payload for _, payload in pending])
        await asyncio.sleep(0)
        while waits is not None and table.bot.services.in_hand:
            waits.append(await autocomplete(table))
        await simulator.drain()
    seconds = perf_counter() - start
    await table.env.settle()
    assert all(" lost" in Reply(result).public for result, _ in pending)
    for name in dict.fromkeys(target.partition("character:")[2] for target in islice(targets(), BURST)):
        await table.gm.does(f"/reserve heal character:{name}")
    simulator.forget_traffic(table.env)
    return seconds


async def autocomplete(table):
    result, payload = simulator.command(
        table.env,
        table.ana.member,
        table.channel,
        "degree test",
        "attribute",
        attribute="st",
        character="Hero A",
    )
    start = perf_counter()
    await simulator.deliver_one(table.env, payload)
    assert result.autocomplete_choices
    return perf_counter() - start


async def rows():
    found = []
    async with seated() as (table, path):
        for label, command in COMMANDS.items():
            pairs = [
                (plain_sqlite(path.with_name("plain.db")), await burst(table, command)) for _ in range(ROUNDS)
            ]
            plain, ours = map(median, zip(*pairs, strict=True))
            result = f"{ours / plain:.1f} times ({ours:.2f} s against {plain:.3f} s)"
            found.append((f"Burst of {BURST} {label}, against plain sqlite3", result, "at most 20 times"))
        waits = []
        for _ in range(ROUNDS):
            await burst(table, COMMANDS["/reserve damage"], waits)
    p99 = quantiles(waits, n=100, method="inclusive")[-1]
    spread = f"median {median(waits) * 1000:.0f}, worst {max(waits) * 1000:.0f}, of {len(waits)}"
    return [*found, ("Autocomplete during the burst, p99", f"{p99 * 1000:.0f} ms ({spread})", "under 100 ms")]


def measure():
    return asyncio.run(rows())

"""Resident memory of a process of its own, which holds simcord as well as the bot."""

import asyncio
import gc
import subprocess
import sys
from itertools import islice

import psutil

from benchmarks.party import NAMES, seated, targets
from tests.harness import simulator

WARM_UP, COMMANDS, BATCH = 1_000, 20_000, 50


async def play(table, count):
    hits = targets()
    for _ in range(count // BATCH):
        lines = [f"/degree test {target}" for target in islice(hits, 20)]
        lines += [f"/reserve heal character:{name}" for name in NAMES]
        lines += ["/turn next", "/log", "/undo", "/reserve show", "/roll dice:2d6"] * 4
        await table.deliver(*map(table.gm.run_later, lines))
        simulator.forget_traffic(table.env)
    gc.collect()
    return psutil.Process().memory_info().rss / 1e6


async def main():
    async with seated() as (table, _):
        print(await play(table, WARM_UP), await play(table, COMMANDS))
    assert "matplotlib" not in sys.modules


def measure():
    before, after = map(float, subprocess.check_output([sys.executable, "-m", __name__]).split())
    return [
        (f"Resident memory after {WARM_UP:,} commands, before any chart", f"{before:.0f} MB", "under 120 MB"),
        (f"Its growth over {COMMANDS:,} more", f"{after / before - 1:.1%}", "under 10%"),
    ]


if __name__ == "__main__":
    asyncio.run(main())

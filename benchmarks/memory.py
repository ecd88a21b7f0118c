"""Resident memory of a process of its own, which holds simcord as well as the bot."""

import asyncio
import gc
import subprocess
import sys
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from benchmarks.party import NAMES, seated, targets
from tests.harness import simulator
from tests.harness.table import open_table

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


async def main(path, *counts):
    async with seated(path) as (table, _):
        for count in counts:
            print(await play(table, int(count)))
    assert "matplotlib" not in sys.modules


async def migrate(path):
    async with open_table(f"sqlite+aiosqlite:///{path}"):
        pass


def in_a_process(path, *counts):
    command = [sys.executable, "-m", __name__, path, *map(str, counts)]
    return map(float, subprocess.check_output(command).split())


def measure():
    with TemporaryDirectory() as folder:
        (migrated,) = in_a_process(Path(folder) / "new.db", WARM_UP)
        asyncio.run(migrate(ready := Path(folder) / "ready.db"))
        before, after = in_a_process(ready, WARM_UP, COMMANDS)
    return [
        (f"Resident memory after {WARM_UP:,} commands, before any chart", f"{before:.0f} MB", "under 120 MB"),
        ("The same after a start that made or migrated the database", f"{migrated:.0f} MB", "under 120 MB"),
        (f"Its growth over {COMMANDS:,} more", f"{after / before - 1:.1%}", "under 10%"),
    ]


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))

"""`make bench`, or `make bench ARGS="sqlite odds bursts"` for some. Each ratio is taken within one run."""

import asyncio
import sys
from importlib import import_module

from benchmarks.databases import KINDS
from tests.harness import postgres

ALONE = ("odds", "imports")
ON_A_DATABASE = (
    "cpu",
    "bursts",
    "requests",
    "fights",
    "neighbours",
    "flat",
    "recap",
    "scale",
    "size",
    "memory",
    "upgrade",
)


def chosen(names):
    return [name for name in names if name in sys.argv] or names


def show(row):
    print("|", " | ".join(row), "|", flush=True)


async def show_all(rows):
    async for row in rows:
        show(row)


if unknown := set(sys.argv[1:]) - {*ALONE, *ON_A_DATABASE, *KINDS}:
    sys.exit(f"There is no {min(unknown)}. Choose from {', '.join((*ALONE, *ON_A_DATABASE, *KINDS))}.")
wanted = chosen(ALONE + ON_A_DATABASE)
for name in (name for name in wanted if name in ALONE):
    for row in import_module(f"benchmarks.{name}").measure():
        show(row)
for kind in chosen(KINDS) if set(wanted) - set(ALONE) else ():
    if kind == "postgresql" and not postgres.binaries():
        sys.exit("\nPostgreSQL was left out, because its server is not installed.")
    print(f"\nOn {kind}:", flush=True)
    for name in (name for name in wanted if name in ON_A_DATABASE):
        with KINDS[kind]() as new_database:
            asyncio.run(show_all(import_module(f"benchmarks.{name}").measure(new_database)))

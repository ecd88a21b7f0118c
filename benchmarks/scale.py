"""The same commands on a near-empty database and on one with 100,000 sheets and 1,000,000 entries."""

import asyncio
import sqlite3
from collections import defaultdict
from contextlib import closing
from itertools import islice
from statistics import median
from time import perf_counter

from benchmarks.bursts import autocomplete
from benchmarks.party import NAMES, seated, targets
from tests.harness import simulator
from tests.harness.reply import Reply

SERVERS = 100_000 // len(NAMES)
ENTRIES_EACH = 1_000_000 // SERVERS
ROUNDS, REPEATS = 6, 25
# Each copy of the server shifts these columns, so that it is a server of its own.
SHIFTED = {
    "servers": ["id"],
    "campaigns": ["id", "server_id"],
    "people": ["server_id"],
    "gms": ["campaign_id"],
    "channels": ["server_id", "campaign_id"],
    "sheets": ["id", "server_id"],
    "standings": ["campaign_id", "sheet_id"],
    "entries": ["id", "campaign_id", "sheet_id", "interaction_id"],
    "changes": ["entry_id", "sheet_id"],
}


def crowd(small, large):
    with closing(sqlite3.connect(small)) as source, closing(sqlite3.connect(large)) as db:
        source.backup(db)
        db.execute("ATTACH ? AS small", (str(small),))
        db.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        db.executemany("INSERT INTO copies VALUES (?)", ((n,) for n in range(1, SERVERS)))
        for name, shifted in SHIFTED.items():
            columns = [row[1] for row in db.execute(f"PRAGMA table_info({name})")]
            steps = {
                column: "- n * 1000000000000" if column == "interaction_id" else "+ n * 1000"
                for column in shifted
            }
            values = ", ".join(f'"{column}" {steps.get(column, "")}' for column in columns)
            db.execute(f"INSERT INTO {name} SELECT {values} FROM copies CROSS JOIN small.{name}")
        # The simulated bot is not in the copies, and would spend its start noting that it has left each.
        db.execute("UPDATE servers SET left_at = 1 << 40 WHERE id NOT IN (SELECT id FROM small.servers)")
        db.commit()
        return [db.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for name in ("sheets", "entries")]


async def timed(table, person, line):
    result, payload = person.run_later(line)
    start = perf_counter()
    await simulator.deliver_one(table.env, payload)
    seconds = perf_counter() - start
    assert Reply(result).title
    return seconds


async def rows():
    async with seated() as (table, small):
        for target in islice(targets(), ENTRIES_EACH - len(NAMES) - 1):
            await timed(table, table.ana, f"/degree test {target}")
        large = small.with_name("large.db")
        sheets, entries = crowd(small, large)
        size = large.stat().st_size
        times = defaultdict(lambda: {small: [], large: []})
        for path in (small, large) * ROUNDS:
            table.url = f"sqlite+aiosqlite:///{path}"
            await table.restart()
            for target in islice(targets(), REPEATS):
                times["Roll"][path].append(await timed(table, table.ana, f"/degree test {target}"))
                times["Autocomplete"][path].append(await autocomplete(table))
                for line in ("/turn next", "/log", "/undo"):
                    times[line][path].append(await timed(table, table.gm, line))
            simulator.forget_traffic(table.env)
    found = [(f"Database with {sheets:,} sheets and {entries:,} entries", f"{size / 1e6:,.0f} MB", "")]
    for label, by_path in times.items():
        near_empty, full = median(by_path[small]), median(by_path[large])
        result = f"{full / near_empty:.2f} times ({full * 1000:.1f} ms against {near_empty * 1000:.1f} ms)"
        found.append((f"{label} on it, against a near-empty one", result, "at most 1.3 times"))
    return found


def measure():
    return asyncio.run(rows())

"""The same commands on a near-empty database and on one with 100,000 sheets and 1,000,000 entries."""

from collections import defaultdict
from statistics import median

from sqlalchemy import text

from benchmarks import party
from benchmarks.loopback import running
from bot.store.connect import database_at
from bot.store.models import Base
from tests.harness.dice import LUCK

SERVERS = 100_000 // len(party.NAMES)
ENTRIES_EACH = 1_000_000 // SERVERS
ROUNDS = 100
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
    "sessions": ["campaign_id"],
    "targets": ["entry_id", "sheet_id"],
    "changes": ["entry_id", "sheet_id"],
}
_STEP = 10**10  # more than the server's own ids differ by
_COPIES = f"WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < {SERVERS - 1})"


async def crowd(url):
    async with database_at(url) as database, database.long_transaction() as connection:
        if connection.dialect.name == "postgresql":  # checking each row's keys would take minutes
            await connection.execute(text("SET LOCAL session_replication_role = replica"))
        for name, shifted in SHIFTED.items():
            columns = [f'"{column.name}"' for column in Base.metadata.tables[name].c]
            steps = {f'"{c}"': f"- n * {_STEP * (1000 if c == 'interaction_id' else 1)}" for c in shifted}
            values = ", ".join(f"{column} {steps.get(column, '')}" for column in columns)
            rows = f"SELECT {values} FROM copies CROSS JOIN {name} ORDER BY n DESC"
            await connection.execute(text(f"INSERT INTO {name} ({', '.join(columns)}) {_COPIES} {rows}"))
        # The bot is not in the copies, and would spend its hourly tidying noting that it has left each.
        others = "id < (SELECT max(id) FROM servers)"
        await connection.execute(text(f"UPDATE servers SET left_at = {2**40} WHERE {others}"))
        if connection.dialect.name == "postgresql":
            await connection.execute(text("ANALYZE"))
        return [
            await connection.scalar(text(f"SELECT count(*) FROM {name}")) for name in ("sheets", "entries")
        ]


def commands(server, roll):
    return {
        "/degree test": roll,
        "Autocomplete": server.command("degree test", focused="attribute", attribute="st", character="Vex"),
        "/turn next": server.command("turn next"),
        "/log": server.command("log"),
        "/undo": server.command("undo"),
    }


async def measure(new_database):
    url, times = new_database(), defaultdict(lambda: ([], []))
    async with running(new_database(), *LUCK[-1]) as one, running(url, *LUCK[-1]) as other:
        servers = await party.seat(one), await party.seat(other)
        for server in servers:
            await server.send(*party.aimed(server, "degree test", ENTRIES_EACH - len(party.NAMES) - 1))
        sheets, entries = await crowd(url)
        for rolls in zip(*(party.aimed(server, "degree test", ROUNDS) for server in servers), strict=True):
            for place, (server, roll) in enumerate(zip(servers, rolls, strict=True)):
                for label, sent in commands(server, roll).items():
                    await server.send(sent)
                    assert sent.body.get("embeds") or sent.body["choices"], sent.body
                    times[label][place].append(sent.seconds * 1000)
    for label, pair in times.items():
        near_empty, full = map(median, pair)
        result = f"{full / near_empty:.2f} times ({full:.1f} ms against {near_empty:.1f} ms)"
        yield f"{label} with {sheets:,} sheets and {entries:,} entries", result, "at most 1.3 times"

"""The recap of one evening, at the end of a long log and of a short one."""

from collections import defaultdict
from dataclasses import replace
from statistics import quantiles
from time import perf_counter

from bot.play.core import transaction
from bot.play.core.table import Caller
from bot.play.recaps import recap
from tests.harness import large_server, simulator
from tests.harness.reply import Reply
from tests.harness.table import open_table

LOGS = (1_000, 100_000)
TURNS, REPEATS = 3, 5


async def play_an_evening(table, entries):
    """Gives a party of six that many entries, and after a night's gap an evening of 150 more."""
    table.dice.reseed(1)
    await large_server.build(table, large_server.Size(sheets=6, party=6, owned=3, entries=entries, stats=20))
    await table.env.advance_time(7 * 3_600)
    for _ in range(10):
        for number in range(14):
            await table.gm.does(f"/degree test attribute:Will character:Hero {2 + number % 4}")
        await table.gm.does("/turn next")


async def post(table):
    result, payload = table.bo.run_later("/recap")
    await simulator.deliver_one(table.env, payload)
    assert "140 rolls" in Reply(result)


async def read(table):
    caller = replace(Caller.nobody(table.guild.id), user_id=table.bo.id, channel_id=table.channel.id)
    await transaction.read(table.bot.services.database, caller, table.dice, lambda at: recap.recap(at, 1))


async def measure(new_database):
    """Each log has a database of its own, and they take turns, so that both meet the same noise."""
    async with open_table(new_database()) as table:
        servers = []
        for entries in LOGS:
            table.url = new_database()
            await table.restart()
            server = await table.another_server()
            await play_an_evening(server, entries)
            servers.append(server)
        times = defaultdict(lambda: ([], []))
        for place, server in [*enumerate(servers)] * TURNS:
            table.url = server.url
            await table.restart()
            for label, step in [("/recap", post), ("Reading a recap, without its chart", read)] * REPEATS:
                start = perf_counter()
                await step(server)
                times[label][place].append(perf_counter() - start)
                await table.env.settle()
    for label, pair in times.items():
        short, long = (quantiles(each, n=10)[0] for each in pair)  # the lowest decile: other work only adds
        result = f"{long / short:.2f} times ({long * 1000:.1f} ms against {short * 1000:.1f} ms)"
        yield f"{label}, in a log of {LOGS[1]:,} entries against {LOGS[0]:,}", result, "at most 1.5 times"

"""The same commands on the largest server and on a small one, with answers of the same size."""

from collections import defaultdict
from statistics import quantiles
from time import perf_counter

from bot import limits
from tests.harness import large_server, large_server_steps, simulator
from tests.harness.table import open_table

TURNS, REPEATS = 5, 8
LARGE = large_server.LARGE._replace(sheets=limits.SHEETS_PER_SERVER - 2)  # and the two who fight


async def measure(new_database):
    """Each server has a database of its own, and they take turns, so that both meet the same noise."""
    async with open_table(new_database()) as table:
        servers = []
        for size in (large_server.SMALL, LARGE):
            table.url = new_database()
            await table.restart()
            server = await table.another_server()
            servers.append((table.url, await large_server_steps.prepare(server, size)))
        times = defaultdict(lambda: ([], []))
        for place, (url, doing) in [*enumerate(servers)] * TURNS:
            table.url = url
            await table.restart()
            for _ in range(REPEATS):
                for label, step in doing.items():
                    start = perf_counter()
                    await step()
                    times[label][place].append(perf_counter() - start)
                await table.env.settle()
                simulator.forget_traffic(table.env)
    for label, pair in times.items():
        small, large = (quantiles(each, n=10)[0] for each in pair)  # the lowest decile: other work only adds
        result = f"{large / small:.2f} times ({large * 1000:.1f} ms against {small * 1000:.1f} ms)"
        yield f"{label}, on the large server against the small", result, "at most 1.5 times"

"""Next in a fight of sheets with long formulas, and an action on many targets, each against a plain one."""

from statistics import median

from benchmarks import heavy
from benchmarks.loopback import running
from bot import limits
from tests.harness import long_formulas

ROUNDS = 60


async def alternating(first, second):
    """Returns the median milliseconds of two commands, which take turns so that both meet the same noise."""
    pairs = [((await first()).seconds * 1000, (await second()).seconds * 1000) for _ in range(ROUNDS)]
    return [median(times) for times in zip(*pairs, strict=True)]


async def in_a_fight(bot, formulas):
    """Returns a server in a fight of that many formulas a sheet, and the seconds that starting it took."""
    server = await bot.server()
    await heavy.import_file(server, "golems.json", long_formulas.export(heavy.GOLEMS, formulas))
    return server, (await server.does("fight start", who="Golem")).seconds


async def with_a_storm(bot):
    """Returns a server with a caster and enough targets, none of whom an evening of storms would down."""
    server = await bot.server()
    await server.does("sheet create", name="Mara", system="flux", stats=f"Attack 40, {heavy.STORM}")
    await server.does(
        "sheet create", name="Wolf", system="flux", count=limits.TARGETS, stats="Defense 9, HP 99999"
    )
    return server


async def measure(new_database):
    async with running(new_database()) as bot:
        plain, _ = await in_a_fight(bot, formulas=0)
        long, starting = await in_a_fight(bot, heavy.FORMULAS)
        short_next, long_next = await alternating(
            lambda: plain.does("fight next"), lambda: long.does("fight next")
        )
        server = await with_a_storm(bot)
        one, many = await alternating(
            lambda: server.does("act", name="Storm", targets="Wolf 1"),
            lambda: server.does("act", name="Storm", targets="Wolf"),
        )
    yield (
        f"Next with {heavy.GOLEMS} NPCs of {heavy.FORMULAS} long formulas, against plain sheets",
        f"{long_next / short_next:.1f} times ({long_next:.1f} ms against {short_next:.1f} ms); "
        f"starting took {starting * 1000:.0f} ms",
        "at most 2 times",
    )
    result = f"{many / one:.1f} times ({many:.1f} ms against {one:.1f} ms)"
    yield f"An action on {limits.TARGETS} targets, against one", result, f"at most {limits.TARGETS} times"

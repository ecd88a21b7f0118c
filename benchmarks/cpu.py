"""The processor time of one command, in the bot's own process, against a bare discord.py command."""

import asyncio
from collections import defaultdict
from statistics import mean, median

from benchmarks import party
from benchmarks.loopback import running
from tests.harness.dice import LUCK

ROUNDS, COMMANDS, ATTACKS = 5, 150, 30
KEYSTROKES = ("", "s", "st", "str")
QUIET = 0.7  # seconds, in which the last card's row is written and the tracker is redrawn


async def cpu_of(server, pending):
    """Milliseconds for each, sent one at a time."""
    before = server.bot.cpu
    for sent in pending:
        await server.send(sent)
        assert sent.body.get("embeds") or sent.body.get("choices"), sent.body
    return (server.bot.cpu - before) * 1000 / len(pending)


async def cpu_of_a_keystroke(server):
    """Types "str" into a field for each character. Every field starts with nothing remembered."""
    batches = []
    for _ in range(5):
        await party.heal(server)
        pending = [
            server.command("degree test", focused="attribute", attribute=typed, character=name)
            for name in party.NAMES
            for typed in KEYSTROKES
        ]
        batches.append(await cpu_of(server, pending))
    return mean(batches)


async def cpu_of_a_search(server):
    """Types into a field that reads the database at every keystroke, as one with over 25 names does."""
    typing = {"focused": "like", "like": "v"}
    return await cpu_of(server, [server.command("sheet create", **typing) for _ in range(COMMANDS)])


async def cpu_of_an_attack(server, panel):
    """Taps a weapon again and again. Each redraws the panel and posts a card. They share tracker redraws."""
    before = server.bot.cpu
    for _ in range(ATTACKS):
        [tapped] = await server.send(server.tap(panel, "Pipe"))
        assert "Vex" in str(tapped.body)
    await asyncio.sleep(QUIET)
    assert "attack with Pipe" in tapped.result.followups[0].content
    milliseconds = (server.bot.cpu - before) * 1000 / ATTACKS
    await server.does("reserve heal", who="Bandit")
    return milliseconds


async def measure(new_database):
    times = defaultdict(list)
    async with (
        running(new_database(), *LUCK[-1], *LUCK[5]) as bot,  # every other test fails
        running(new_database()) as fighting_bot,
    ):
        server = await party.seat(bot)
        fight, panel = await party.start_a_fight(fighting_bot)
        first = await server.does("degree test", attribute="Strength", character="Vex")
        async with party.bare_bot(new_database(), first) as bare:
            plain = await bare.server()
            for _ in range(ROUNDS):
                times["bare"].append(await cpu_of(plain, party.aimed(plain, "roll", COMMANDS)))
                times["floor"].append(await cpu_of(plain, party.aimed(plain, "roll", COMMANDS, store="orm")))
                times["roll"].append(await cpu_of(server, party.aimed(server, "degree test", COMMANDS)))
                times["keystroke"].append(await cpu_of_a_keystroke(server))
                times["search"].append(await cpu_of_a_search(server))
                times["attack"].append(await cpu_of_an_attack(fight, panel))
    bare_time = median(times["bare"])
    for name, label, target in (
        ("floor", "the bare bot with one SQLAlchemy transaction", "the floor"),
        ("roll", "a roll by name", "at most 5 times"),
        ("keystroke", "a keystroke, in fields of four", "at most 2 times"),
        ("search", "a keystroke that must search", "at most 2 times"),
        ("attack", "a tapped attack", "at most 15 times"),
    ):
        ours = median(times[name])
        result = f"{ours / bare_time:.1f} times ({ours:.2f} ms against {bare_time:.2f} ms)"
        yield f"CPU of {label}, against a bare command", result, target

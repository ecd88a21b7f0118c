"""The processor time of one command, in the bot's own process, against a bare discord.py command."""

from statistics import median

from benchmarks import party
from benchmarks.loopback import running
from tests.harness.dice import LUCK

ROUNDS, COMMANDS = 5, 150


async def cpu_of(server, pending):
    """Milliseconds for each, sent one at a time."""
    before = server.bot.cpu
    for sent in pending:
        await server.send(sent)
        assert sent.body.get("embeds") or sent.body.get("choices"), sent.body
    return (server.bot.cpu - before) * 1000 / len(pending)


async def measure(new_database):
    async with running(new_database(), *LUCK[-1], *LUCK[5]) as bot:  # every other test fails
        server, rounds = await party.seat(bot), []
        first = await server.does("degree test", attribute="Strength", character="Vex")
        async with party.bare_bot(new_database(), first) as bare:
            plain = await bare.server()
            typing = {"focused": "attribute", "attribute": "st", "character": "Vex"}
            for _ in range(ROUNDS):
                rolls = await cpu_of(server, party.aimed(server, "degree test", COMMANDS))
                cards = await cpu_of(plain, party.aimed(plain, "roll", COMMANDS))
                lists = await cpu_of(
                    server, [server.command("degree test", **typing) for _ in range(COMMANDS)]
                )
                rounds.append((rolls, cards, lists))
                await party.heal(server)
    roll, card, autocomplete = map(median, zip(*rounds, strict=True))
    result = f"{roll / card:.1f} times ({roll:.2f} ms against {card:.2f} ms)"
    yield "CPU of a roll by name, against a bare command", result, "at most 2.5 times"
    yield "CPU of an autocomplete", f"{autocomplete:.2f} ms", ""

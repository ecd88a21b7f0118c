"""Every command gives its first answer within Discord's three seconds, however long the database takes.

The seconds pass on simcord's clock, so the speed of the machine plays no part.
"""

import asyncio

from tests.commands.test_rights import COMMANDS, FILES, IN_A_FIGHT, IN_A_FREE_CHANNEL
from tests.harness import limits
from tests.harness.waiting import database_held, until


async def answers_in_time(table, action):
    backend, services = table.env.backend, table.bot.services
    before = len(backend.http_requests)

    def answered():
        return any(request.path.endswith("/callback") for request in backend.http_requests[before:])

    async with database_held(table):
        acting = asyncio.create_task(action)
        await until(lambda: services.in_hand or answered())
        backend.advance_clock(limits.ANSWER_SECONDS - 1)
        await until(answered)
    return (await acting).result.acknowledged


async def test_every_command_answers_or_defers_while_the_database_is_held(table):
    table.dice.free = True
    table.seat("heir")
    await table.give_role("Heirs")
    lines = {
        table.parse(line)[0]: line for line in COMMANDS | IN_A_FIGHT if not line.endswith(IN_A_FREE_CHANNEL)
    }
    assert set(lines) == set(table.commands())
    for name, line in lines.items():
        files = {"file": FILES[f"/{name}"]} if f"/{name}" in FILES and "file:" not in line else {}
        assert await answers_in_time(table, table.gm(line, **files)), line

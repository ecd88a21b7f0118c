"""`threefold run` in real processes and real time: stopped, killed, and side by side."""

import asyncio
import os
import random
from itertools import islice

import pytest

from tests.harness.host import exit_code
from tests.harness.locks import write_lock
from tests.harness.standin import TOKEN, words
from tests.harness.waiting import until
from tests.operations.ledger import STATS, attributes, audit

KILLS = int(os.environ.get("THREEFOLD_TEST_KILLS", "3"))


def hits(discord, count, character="Vex"):
    return [
        discord.prepare("reserve damage", attribute=attribute, amount=1, character=character)
        for attribute in islice(attributes(), count)
    ]


async def create(discord, name="Vex"):
    assert name in await discord.run("sheet create", name_=name, system="degree", stats=STATS)


@pytest.mark.on_postgresql_too
async def test_a_stuck_queue_is_deferred_and_sigterm_finishes_it(host, discord, migrated_url):
    bot = await host.start(migrated_url)
    await create(discord)
    async with write_lock(migrated_url, discord.owner.guild.id):
        queued = [await discord.send(hit) for hit in hits(discord, 50)]
        await until(lambda: all(result.deferred for result in queued))
        assert "Vex" in await discord.run("sheet list")
        bot.terminate()
        await until(lambda: "Stopping" in host.log)
        assert "nothing was saved" in await discord.run("reserve damage", attribute="Will", amount=1)
    assert await exit_code(bot) == 0
    assert all("reserve" in words(result) for result in queued)
    assert (await audit(migrated_url)).points_lost == 50
    assert "Traceback" not in host.log


@pytest.mark.on_postgresql_too
async def test_kill_9_in_mid_write_loses_nothing_acknowledged(host, discord, migrated_url):
    acknowledged = set()

    async def keep_hitting(pending):
        for hit in pending:
            assert "reserve" in await discord.answer(await discord.send(hit))
            acknowledged.add(int(hit[1]["id"]))

    for round_ in range(KILLS):
        bot = await host.start(migrated_url)
        await create(discord, name := f"Vex {round_}")
        pending = hits(discord, 300, name)
        enough, shared = len(acknowledged) + random.Random(round_).randint(5, 40), iter(pending)
        players = [asyncio.create_task(keep_hitting(shared)) for _ in range(10)]
        await until(lambda enough=enough: len(acknowledged) >= enough)
        bot.kill()
        await exit_code(bot)
        assert all(player.cancel() for player in players), "The hits ended before the kill"
        acknowledged.update(int(payload["id"]) for result, payload in pending if "reserve" in words(result))
        ledger = await audit(migrated_url)
        assert acknowledged <= set(ledger.hits)
        assert ledger.points_lost == len(ledger.hits)
    assert discord.registrations == 1


async def test_two_processes_start_together_and_lose_no_hit(host, discord, cluster):
    url = cluster.new_database()
    for shard in "01":
        host.launch(url, SHARD_COUNT="2", SHARD_IDS=shard)
    await until(lambda: len(discord.sockets) == 2)
    assert sorted(discord.shards) == [[0, 2], [1, 2]]
    assert host.log.count("Migrated") == discord.registrations == 1

    await create(discord)
    sent = [await discord.send(hit, to=number % 2) for number, hit in enumerate(hits(discord, 500))]
    assert all(["reserve" in await discord.answer(result) for result in sent])
    assert (await audit(url)).points_lost == 500

    doubled = [await discord.send(hit, to) for hit in hits(discord, 20) for to in (0, 1)]
    for result in doubled:
        await discord.answer(result)
    for to in (0, 1):  # behind the repeats in each queue
        await discord.run("turn next", to=to)
    assert (await audit(url)).points_lost == 520
    assert " ERROR " not in host.log


async def test_autocomplete_answers_while_postgresql_hangs(host, discord, cluster, template_of):
    await host.start(cluster.new_database(template=template_of("postgresql", kept=None)))
    await create(discord)
    with cluster.hung():
        offered = await discord.send(discord.prepare("sheet show", focused="character", character=""))
        shown = await discord.send(discord.prepare("sheet show"))
        await until(lambda: offered.autocomplete_choices == [] and shown.deferred)
    assert "Vex" in await discord.answer(shown)


async def test_the_log_has_the_invite_and_no_secret(host, discord, database_url):
    url = database_url.replace("threefold@", "threefold:hunter2@")
    bot = await host.start(url, LOG_LEVEL="DEBUG")
    await create(discord, "Confidential")
    bot.terminate()
    assert await exit_code(bot) == 0
    assert f"client_id={discord.backend.application_id}&scope=bot+applications.commands" in host.log
    assert "permissions=274877926400" in host.log
    for secret in (TOKEN, "hunter2", "Confidential", *discord.backend.interaction_tokens):
        assert secret not in host.log


@pytest.mark.parametrize(
    ("token", "close_code", "explanation"),
    [("a-wrong-token", None, "Discord rejected DISCORD_TOKEN"), (TOKEN, 4011, "Sharding required")],
)
async def test_what_discord_refuses_is_not_worth_a_restart(
    host, discord, migrated_url, token, close_code, explanation
):
    discord.refuse_with = close_code
    bot = host.launch(migrated_url, DISCORD_TOKEN=token, LOG_LEVEL="DEBUG")
    assert await exit_code(bot) == 78
    assert explanation in host.log
    assert discord.logins == 1
    for unwanted in ("Traceback", "Unclosed", token):
        assert unwanted not in host.log

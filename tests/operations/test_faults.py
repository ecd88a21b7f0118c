"""What people are told when Discord, the database or the bot itself fails."""

import pytest
from sqlalchemy import text

from tests.commands.test_forms import in_the_box
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.table import open_table

HIT = "/reserve damage attribute:Strength amount:1"
VEX = "/sheet create name:Vex system:degree stats:Strength +3"


async def execute(table, statement):
    await table.bot.services.database.write(0, lambda session: session.execute(text(statement)).close())


@pytest.mark.parametrize("failures", [3, 6])
async def test_a_roll_stands_when_its_reply_fails(table, failures):
    await table.ana.does(VEX)
    table.dice.script(*LUCK[-5])
    table.env.inject_error("POST", "/interactions/*/callback", status=503, times=failures)
    result, payload = table.ana.run_later("/degree test attribute:Strength")
    await simulator.deliver(table.env, [payload])
    assert result.acknowledged == (failures == 3)
    assert [message.content for message in table.channel.history()][-1].startswith("Vex: Strength · Failure")
    assert "Failure" in await table.ana("/log")
    assert "reserve 8/10" in await table.ana("/reserve show")


async def test_a_roll_in_a_dm_is_never_said_to_be_saved(table):
    table.env.inject_error("POST", "/interactions/*/callback", status=503, times=3)
    assert "Sorry" in await table.ana.in_dm("/roll dice:d6", dice=[3])


@pytest.mark.on_postgresql_too
async def test_a_fault_is_logged_and_apologised_for_everywhere(table, errors):
    await table.ana.does(VEX)
    turn, form = await table.gm("/turn next"), await table.ana("/sheet edit")
    await execute(table, "ALTER TABLE changes RENAME TO mislaid")
    submitted = await table.ana.submits(form, "Strength +4")
    for reply in (await table.ana(HIT), await table.gm.taps(turn, "Next turn"), submitted):
        assert reply.refusal.startswith("Sorry")
        assert "changes" not in reply
    assert "Strength +4" in submitted
    await execute(table, "ALTER TABLE sheets RENAME TO lost")
    assert await table.ana.is_offered("/sheet show", "character") == {}
    assert [bool(record.exc_info) for record in errors] == [True] * 4
    errors.clear()


async def test_a_form_reopens_with_its_text_after_a_database_fault(table, errors):
    await table.ana.does(VEX)
    form = await table.ana("/sheet edit")
    await execute(table, "ALTER TABLE drafts RENAME TO mislaid")
    failed = await table.ana.submits(form, "Strength 4\nGear: rope")
    await execute(table, "ALTER TABLE mislaid RENAME TO drafts")
    assert len(errors) == 1
    errors.clear()
    await table.restart()
    assert in_the_box(await table.ana.taps(failed, "Edit again")) == "Strength 4\nGear: rope"


async def test_a_full_sqlite_database_saves_nothing_and_recovers(migrated_url, errors):
    async with open_table(migrated_url) as table:
        await table.ana.does(VEX)
        await execute(table, "PRAGMA max_page_count=1")  # no more than it has
        stats = ", ".join(f"skill {'Knack' * 8}{chr(0x4E00 + number)} +1" for number in range(150))
        await table.ana.is_refused(f"/sheet set stats:{stats}", "nothing was saved")
        assert "Vex" in await table.ana.does("/sheet list")
        await execute(table, "PRAGMA max_page_count=100000")
        await table.ana.does(f"/sheet set stats:{stats}")


@pytest.mark.parametrize("mode", ["fast", "immediate"])
async def test_the_bot_outlives_a_postgresql_restart(cluster, errors, mode):
    async with open_table(cluster.new_database()) as table:
        await table.ana.does(VEX)
        form = await table.ana("/sheet edit")
        with cluster.stopped(mode):
            assert "nothing was saved" in (await table.ana(HIT)).refusal
            assert "out of reach" in (await table.ana("/sheet show")).refusal
            assert "Strength +4" in (await table.ana.submits(form, "Strength +4")).refusal
            assert await table.ana.is_offered("/sheet show", "character") == {}
            assert not (await table.ana.in_dm("/roll dice:d6", dice=[3])).refusal
        assert "reserve 9/10" in await table.ana(HIT)
        with cluster.stopped(mode):
            pass  # unnoticed, so the pool is left with dead connections
        assert "reserve 8/10" in await table.ana(HIT)

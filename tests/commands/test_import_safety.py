"""An import appoints nobody and is undone whole, every export imports again, and a deletion gives one."""

import json

import pytest

from bot import limits
from tests.harness.dice import LUCK

pytestmark = pytest.mark.on_postgresql_too


async def state_of(gm):
    return json.loads((await gm.exports())["campaign.json"])


async def deletes(gm):
    return await gm.taps(await gm("/campaign delete"), "Delete")


async def imports(gm, data):
    done = await gm.does("/campaign import", file=("campaign.json", data))
    return await gm.taps(done, "Import") if "Import" in done.buttons else done


@pytest.fixture
async def file(table):
    """Cy was a GM when it was exported, and has been dismissed since."""
    await table.gm.does("/campaign create name:Ashfall")
    await table.gm.does("/campaign gm member:@cy")
    await table.gm.does("/sheet create name:Lich system:degree hidden:true")
    await table.ana.does("/sheet create name:Vex system:degree")
    await table.ana.does("/sheet use")
    await table.bo.does("/sheet create name:Oru system:degree")
    await table.bo.does("/degree test attribute:Will", dice=LUCK[-3])
    data = (await table.gm.exports())["campaign.json"]
    await table.gm.does("/campaign gm member:@cy remove:true")
    return data


@pytest.mark.parametrize("fresh", [True, False])
async def test_a_dismissed_gm_is_back_only_by_appoint(table, file, fresh):
    if fresh:
        await deletes(table.gm)
    done = await imports(table.gm, file)
    assert ("with you as its GM" in done) == fresh
    assert "Lich" not in await table.cy("/sheet list")
    assert f"cy · <@{table.cy.id}>" in done.private
    assert "cy appointed GM" in (await table.gm.taps(done, "Appoint")).public
    assert "Lich" in await table.cy("/sheet list")
    await table.gm.cannot_tap(done, "Appoint", "already a GM")


async def test_appoint_is_refused_once_it_is_out_of_date(table, file):
    stranger = "123456789012345678"
    edited = json.loads(file) | {"gms": [str(table.cy.id), str(table.bo.id), stranger]}
    done = await imports(table.gm, json.dumps(edited).encode())
    await table.gm.cannot_tap(done, "Appoint no. 3", "not in this server")
    await table.cy.taps(await table.cy("/forget"), "Delete")
    await table.gm.cannot_tap(done, "Appoint cy", "/forget")


async def test_undo_takes_back_the_party_and_restore_brings_it_back(table, file):
    await deletes(table.gm)
    await table.gm.does("/campaign create name:Ashfall")
    before = await state_of(table.gm)
    done = await imports(table.gm, file)
    imported = await state_of(table.gm)
    assert len(imported["characters"]) == 3
    undone = await table.gm.does("/undo")
    assert await state_of(table.gm) == before
    await table.gm.is_refused("/sheet show character:Vex", "not in the party")
    await table.gm.cannot_tap(done, "Appoint", "was undone")
    await table.gm.taps(undone, "Restore")
    assert await state_of(table.gm) == imported
    await table.gm.does("/undo")
    assert "Rejoin" not in (await imports(table.gm, file)).buttons


async def test_undo_withdraws_the_invitation_to_rejoin(table, file):
    copy = table.guild.create_text_channel("copy")
    await table.gm.does("/campaign create name:Copy", channel=copy)
    done = await table.gm.does("/campaign import", file=("campaign.json", file), channel=copy)
    await table.ana.taps(done, "Rejoin")
    assert "Vex leaves the party" in await table.gm.does("/undo", channel=copy)
    assert "waiting to rejoin" in (await table.bo.taps(done, "Rejoin")).refusal


async def test_restore_brings_back_nobody_who_has_left(table, file):
    await deletes(table.gm)
    await imports(table.gm, file)
    await table.ana.does("/sheet leave")
    await table.gm.taps(await table.gm.does("/undo"), "Restore")
    assert [each["name"] for each in (await state_of(table.gm))["characters"]] == ["Oru", "Lich"]


async def test_what_befell_a_sheet_since_it_joined_is_undone_first(table, file):
    await deletes(table.gm)
    done = await imports(table.gm, file)
    hurt = await table.ana.does("/reserve damage attribute:Strength amount:1")
    await table.gm.is_refused(f"/undo entry:{done.number}", f"Undo #{hurt.number} first")


async def test_undoing_a_sheet_import_takes_its_joins_back_too(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Will +1")
    sheets = await (await table.ana("/sheet export")).files()
    await table.gm.does("/campaign create name:Ashfall")
    done = await table.ana.taps(await table.ana("/sheet import", file=sheets.popitem()), "Import")
    assert "Vex joins the party" in done
    await table.gm.does(f"/undo entry:{done.number}")
    assert "Vex" not in await table.gm("/sheet list")


async def test_a_deletion_hands_its_gm_the_export_even_from_another_channel(table, file):
    expected = await table.gm.exports()
    lobby = table.guild.create_text_channel("lobby")
    done = await table.gm.taps(await table.gm("/campaign delete name:Ashfall", channel=lobby), "Delete")
    assert (await done.files(), done.public) == (expected, "")
    assert "Ashfall" not in await table.gm("/campaign list")


async def test_an_admin_who_is_not_its_gm_gets_no_copy(table, file):
    done = await deletes(table.seat("admin", manage_guild=True))
    assert ("has been deleted" in done, await done.files()) == (True, {})


async def test_nothing_is_erased_if_the_copy_does_not_arrive(table, file):
    question = await table.gm("/campaign delete")
    table.env.inject_error("POST", "/webhooks/*", status=403, code=50013, times=1)
    await table.gm.taps(question, "Delete")
    assert "Lich" in await table.gm("/sheet list")


def merged(parts):
    """Returns what a campaign's files hold between them, but for what depends on how they were split."""
    files = [json.loads(data) for name, data in parts.items() if name.endswith(".json")]
    characters = {each["id"]: each for file in files for each in file["characters"]}
    saved = {each["name"]: each for file in files for each in file["saved"]}
    return characters, saved, {(file["turn"], json.dumps(file["fight"])) for file in files}


@pytest.mark.parametrize("backwards", [False, True])
async def test_a_campaign_of_1050_npcs_comes_back_from_its_parts(table, backwards):
    gm = table.gm
    table.dice.free = True
    await gm.does("/campaign create name:Ashfall")
    await table.ana.does("/sheet create name:Cleo system:flux stats:Attack 9, HP 9")
    for _ in range(21):
        await gm.does("/sheet create name:Rat system:flux stats:Attack 5, Defense 5 count:50")
    await gm.does("/fight start who:Rat 1, Rat 1050")
    await gm.does("/flux contest power:Attack character:Rat 2 target:Rat 1049")
    await gm.does("/saved add name:Squabble")
    parts = await (await deletes(gm)).files()
    assert list(parts) == ["campaign-1.json", "campaign-2.json", "log.csv"]
    for number in (2, 1) if backwards else (1, 2):
        assert f"Part {number} of 2" in await imports(gm, parts[f"campaign-{number}.json"])
    assert merged(await gm.exports()) == merged(parts)
    assert len(merged(parts)[0]) == 1051


@pytest.fixture
def small_limits(monkeypatch):
    """With these, a few sheets do what 25 MiB of them would."""
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 6_000)
    monkeypatch.setattr("bot.ui.imports.transfers.MESSAGE_BYTES", 18_000)


@pytest.mark.parametrize("command", ["/campaign export", "/sheet export"])
async def test_files_and_messages_are_split_by_size(table, small_limits, command):
    await table.gm.does("/campaign create name:Ashfall")
    await table.gm.does(f"/sheet create name:Rat system:flux count:50 stats:note Lair: {'é' * 400}")
    exported = await table.gm.does(command)
    files = {name: data for name, data in (await exported.files()).items() if name.endswith(".json")}
    assert len(files) > 10
    assert max(map(len, files.values())) <= 6_000
    assert max(sum(file.size for file in message.attachments) for message in exported.messages) <= 18_000
    assert sum(len(json.loads(data)["characters"]) for data in files.values()) == 50

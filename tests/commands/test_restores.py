"""Export, delete and import: what comes back, and what an edited or older file can't do."""

from random import Random

import pytest

from tests.commands.test_campaign_files import HURT, exported, upload
from tests.commands.test_forget import forgets

pytestmark = pytest.mark.on_postgresql_too


async def deletes(gm):
    await gm.taps(await gm("/campaign delete"), "Delete")


def first_release(file):
    kept = ("name", "npc", "hidden", "sheet", "owner", "condition")
    characters = [{field: character[field] for field in kept} for character in file["characters"]]
    fields = {field: file[field] for field in ("format", "name", "turn", "combat", "rules")}
    return fields | {"version": 1, "characters": characters}


@pytest.fixture
async def saved(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    await gm.does("/campaign create name:Ashfall")
    await gm.does("/campaign gm member:@cy")
    await gm.does("/sheet create name:Wyrm system:flux hidden:true")
    for player, name in ((ana, "Vex"), (bo, "Oru")):
        await player.does(f"/sheet create name:{name} system:degree stats:Strength 3")
        await player.does("/reserve damage attribute:Strength amount:12 bleed:1")
    await bo.does("/sheet leave")
    return (await exported(gm))[0]


async def test_the_party_its_gms_and_those_who_had_left_are_back(table, saved):
    await deletes(table.gm)
    done = await table.gm.does("/campaign import", file=upload(saved))
    assert ("Back in the party: Vex" in done, done.public) == (True, "")
    assert HURT in await table.gm("/reserve show")
    await table.gm.taps(done, "Appoint")
    assert "reserve 7/10" in (turn := await table.cy.does("/turn next"))
    assert "Oru" not in turn
    await table.bo.does("/sheet use")
    assert HURT in await table.bo("/reserve show character:Oru")


async def test_an_export_holds_no_stats_of_those_who_have_left(saved):
    assert [set(former) for former in saved["left"]] == [{"name", "owner", "id", "condition"}]


async def test_a_sheet_that_has_changed_keeps_its_changes_and_gets_no_twin(table, saved):
    await deletes(table.gm)
    for line in ("set stats:Will 2", "rename name:Vexa", "give player:@bo"):
        await table.ana.does(f"/sheet {line}")
    await table.ana.does("/sheet create name:Vex system:degree")
    assert "Changed since the export: Vexa" in await table.gm.does("/campaign import", file=upload(saved))
    _, vexa = (await exported(table.gm))[0]["characters"][::-1]
    assert (vexa["name"], vexa["owner"]) == ("Vexa", str(table.bo.id))
    assert (vexa["sheet"]["attributes"]["Will"], vexa["condition"]) == (
        2,
        saved["characters"][1]["condition"],
    )


@pytest.mark.parametrize("change", ["set stats:Will 2", "rename name:Vexa"])
async def test_a_file_of_the_first_release_offers_rejoin(table, saved, change):
    await deletes(table.gm)
    await table.ana.does(f"/sheet {change}")
    done = await table.gm.does("/campaign import", file=upload(first_release(saved)))
    assert ("Vex" in done.public, "Wyrm" in done.public) == (True, False)
    assert "Vex" not in await table.gm("/sheet list")
    await table.bo.cannot_tap(done, "Rejoin", "None of your characters")
    await table.restart()
    assert "rejoins the party" in (await table.ana.taps(done, "Rejoin")).public
    assert HURT in await table.gm("/reserve show")
    assert len((await exported(table.gm))[0]["characters"]) == 2
    await table.ana.does("/sheet leave")
    await table.ana.cannot_tap(done, "Rejoin", "None of your characters")


@pytest.mark.parametrize("proof", ["Vex's", None, "é"])
async def test_an_edited_file_does_not_pull_in_someone_who_was_not_in_the_party(table, saved, proof):
    vex, [oru] = saved["characters"][1], saved["left"]
    saved["characters"].append(vex | oru | {"proof": vex["proof"] if proof == "Vex's" else proof})
    await deletes(table.gm)
    done = await table.gm.does("/campaign import", file=upload(saved | {"left": []}))
    assert "Not in the party yet: Oru" in done
    await table.gm.is_refused("/sheet show character:Oru", "not in the party")


async def test_a_proof_does_not_pull_back_someone_who_has_left_since(table, saved):
    await table.ana.does("/sheet leave")
    await table.gm.taps(await table.gm("/campaign import", file=upload(saved)), "Import")
    await table.gm.is_refused("/sheet show character:Vex", "not in the party")


@pytest.mark.parametrize("version", [dict, first_release])
async def test_what_forget_erased_stays_erased(table, saved, version):
    await table.gm.does("/campaign import", file=upload(saved))  # a preview, which holds a copy
    for person in (table.ana, table.bo, table.cy):
        await forgets(person)
    assert not (await table.stored())["drafts"]
    await deletes(table.gm)
    assert "/forget" in await table.gm.does("/campaign import", file=upload(version(saved)))
    assert "/forget" in await table.gm.does("/sheet import", file=upload(version(saved)))
    stored = str(await table.stored())
    assert [
        trace for trace in ("Vex", "Oru", table.ana.id, table.bo.id, table.cy.id) if str(trace) in stored
    ] == []
    abroad = await table.another_server()
    assert "Vex" in await abroad.gm.does("/campaign import", file=upload(version(saved)))


async def test_so_does_a_sheet_that_was_given_to_whoever_then_erased_it(table, saved):
    await table.ana.does("/sheet give player:@bo")
    await forgets(table.bo)
    await deletes(table.gm)
    await table.gm.does("/campaign import", file=upload(saved))
    assert "Vex" not in str(await table.stored())


async def test_overwriting_a_campaign_is_previewed_and_can_be_undone(table, saved):
    gm = table.gm
    await gm.does("/turn next count:3")
    await gm.does("/sheet rename character:Wyrm name:Drake")
    before, _ = await exported(gm)
    preview = await gm.does("/campaign import", file=upload(saved))
    assert all(words in preview.private for words in ("Turn 3 → 0", "Vex", "Changed since the export: Drake"))
    assert (await exported(gm))[0] == before
    second_tap = gm.tap_later(preview, "Import")
    assert "Changed since the export: Drake" in await gm.taps(preview, "Import")
    assert (await table.deliver(second_tap))[0].refusal
    assert HURT in await gm("/reserve show")
    await gm.does("/undo")
    assert (await exported(gm))[0] == before


async def test_a_preview_is_no_use_to_someone_who_is_no_longer_a_gm(table, saved):
    preview = await table.cy.does("/campaign import", file=upload(saved))
    await table.gm.does("/campaign gm member:@cy remove:true")
    await table.cy.cannot_tap(preview, "Import", "GM of Ashfall")


async def test_a_fight_comes_back_and_leaves_out_whoever_joined_it_since(table, saved):
    gm, table.dice.free = table.gm, True
    for name in ("Ogre", "Troll"):
        await gm.does(f"/sheet create name:{name} system:degree npc:true")
        await gm.does(f"/fight {'start' if name == 'Ogre' else 'add'} who:{name}")
        if name == "Ogre":
            await gm.does("/fight next")
            file, _ = await exported(gm)
            title = (await gm.does("/fight show")).title
    await gm.taps(await gm("/campaign import", file=upload(file)), "Import")
    assert "Troll" not in await gm.does("/fight show")
    await deletes(gm)
    await gm.does("/campaign import", file=upload(file))
    assert (await gm.does("/fight show")).title == title
    await gm.does("/fight next")


NAMES = ("Vex", "Oru", "Zoë", "Ivy", "Wyrm")
PLAYERS_LINES = (
    "/sheet create name:{name} system:degree stats:Strength {n}, pool Ammo 9, note Home: Dock {n}",
    "/sheet create name:{name} system:flux stats:Attack {n}, HP = Attack × 9, weapon Axe 2d6",
    "/sheet create name:{name} system:effort stats:Sword (Martial) 2d8, Body {n}",
    "/sheet use character:{name}",
    "/sheet leave character:{name}",
    "/sheet give character:{name} player:@bo",
)
GMS_LINES = (
    "/sheet create name:{name} {n} system:degree npc:true",
    "/sheet create name:{name} {n} system:flux hidden:true",
    "/reserve damage character:{name} attribute:Strength amount:{n} bleed:1",
    "/reserve damage character:{name} attribute:HP amount:{n}",
    "/flux effect effect:resonant rounds:{n} character:{name}",
    "/effort tag count:{n} character:{name}",
    "/sheet away character:{name}",
    "/sheet leave character:{name}",
    "/campaign gm member:@cy",
    "/campaign rules critical_at:{n}",
    "/flux combat state:on",
    "/turn next",
    "/counter name:XP amount:{n} who:party",
    "/status name:Prone character:{name} rounds:{n} modifier:-1",
    "/fight start who:{name}",
    "/fight next",
)


def in_any_order(file):
    """New NPCs are listed after the sheets that were never gone."""
    return file | {"characters": sorted(file["characters"], key=lambda character: character["id"])}


@pytest.mark.parametrize("seed", range(6))
async def test_export_delete_and_import_is_the_identity(table, seed):
    random, gm = Random(seed), table.gm
    table.dice.free = True
    if seed % 2:
        await gm.does("/campaign create name:Ashfall")
    for step in range(80):
        person, lines = (gm, GMS_LINES) if step % 2 else (random.choice([table.ana, table.bo]), PLAYERS_LINES)
        await person(random.choice(lines).format(name=random.choice(NAMES), n=random.randint(1, 9)))
    before, _ = await exported(gm)
    assert len(before["characters"]) > 2
    await deletes(gm)
    done = await gm.does("/campaign import", file=upload(before))
    assert not done.public
    for label in [label for label in done.buttons if label.startswith("Appoint")]:
        await gm.taps(done, label)
    assert in_any_order((await exported(gm))[0]) == in_any_order(before)

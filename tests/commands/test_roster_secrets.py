"""What a spreadsheet keeps for the GM stays the GM's when it is imported."""

from tests.commands.test_roster_previews import IMPORT, changes, sample, sheets
from tests.commands.test_sheet_files import characters, csv, is_blocked
from tests.files.test_workbook import workbook
from tests.files.uploading import with_uploads_unpacked
from tests.harness.reply import selects_of


async def kinds(person):
    return {one["name"]: (one["npc"], one["hidden"]) for one in await characters(person)}


async def all_that_a_player_reads(table):
    replies = [await table.ana(command) for command in ("/sheet list", "/log")]
    files = await table.ana.exports("/sheet export")
    return "\n".join([*(reply.text for reply in replies), *(data.decode() for data in files.values())])


async def test_a_hidden_row_and_column_are_left_out_and_the_preview_says_where(table):
    preview = await table.gm.does(IMPORT, file=sample("hidden-row-and-column.xlsx"))
    assert "Hidden in the file, and left out: row 3 and column C." in preview
    seen = preview.text + with_uploads_unpacked(await table.stored())
    assert '"1":"Strength"' in seen
    await table.gm.taps(preview, "Import")
    seen += await all_that_a_player_reads(table) + repr(await table.stored())
    assert list(await sheets(table.gm)) == ["Vex", "Oru"]
    assert [word for word in ("Lich", "Baron", "behind it") if word in seen] == []
    assert "Secret" not in preview.text + await all_that_a_player_reads(table)


async def test_the_preview_tells_of_hidden_parts_though_the_first_tab_is_left_out(table):
    rows = [["Name", "Will"], ["Vex", 3]]
    book = workbook(Old=rows, Crew=rows, Plot=[["Name"], ["Lich"]], Log=[["hi"]], hidden=["Plot"])
    preview = await table.gm.does(IMPORT, file=("a.xlsx", book))
    await table.gm.taps(preview, "Leave out Old")
    assert "left out: 1 whole tab" in preview
    assert "not read: Log" in preview
    assert "Plot" not in preview


async def test_tabs_of_npcs_make_npcs(table):
    preview = await table.gm.does(IMPORT, file=sample("npc-tabs.xlsx"))
    for said in ("Guard (NPC)", "Traitor (hidden NPC)", "Hidden NPCs, going by the tab's name"):
        assert said in preview
    done = await table.gm.taps(preview, "Import")
    assert await kinds(table.gm) == {"Vex": (False, False), "Guard": (True, False), "Traitor": (True, True)}
    seen = done.public + await all_that_a_player_reads(table)
    assert ("Traitor" in seen, "+8" in seen, '"Strength": 8' in seen) == (False, False, False)


async def test_a_player_imports_only_the_tab_of_the_party(table):
    preview = await table.ana.does(IMPORT, file=sample("npc-tabs.xlsx"))
    for said in ("NPCs is left out", "Only a GM", "going by the tab's name"):
        assert said in preview
    await table.ana.taps(preview, "Import")
    assert await kinds(table.gm) == {"Vex": (False, False)}
    file = csv("Name,Will", "Oru,1", "Enemies,", "Ogre,2")
    preview = await is_blocked(table.ana, IMPORT, "Only a GM", "the label in row 3", file=file)
    await table.ana.taps(preview, "Leave out rows with errors")
    await table.ana.taps(preview, "Import")
    assert list(await kinds(table.gm)) == ["Vex", "Oru"]


async def test_the_npc_option_keeps_hidden_npcs_hidden_or_warns(table):
    gm = table.gm
    as_players = await gm.does(f"{IMPORT} npc:false", file=sample("npc-tabs.xlsx"))
    assert "Every player could read Guard and Traitor" in as_players
    assert "going by" not in as_players
    await gm.taps(await gm.does(f"{IMPORT} npc:true", file=sample("npc-tabs.xlsx")), "Import")
    assert await kinds(gm) == {"Vex": (True, False), "Guard": (True, False), "Traitor": (True, True)}
    export = ("sheets.json", (await gm.exports("/sheet export"))["sheets.json"])
    assert "Every player could read" in await gm.does("/sheet import npc:false", file=export)


async def test_a_skipped_row_that_is_added_stays_in_its_group(table):
    file = csv("Name,Will", "Vex,1", "Secret NPCs,", "Baron Vile,", "Traitor,2")
    preview = await table.gm.does(IMPORT, file=file)
    await table.gm.taps(preview, "Add the skipped rows")
    await table.gm.taps(preview, "Import")
    assert (await kinds(table.gm))["Baron Vile"] == (True, True)
    assert "Baron" not in await all_that_a_player_reads(table)


async def test_an_npc_on_a_tab_of_skills_is_still_that_npc(table):
    book = workbook(
        Skills=[["Name", "skill Climbing"], ["Vex", 1], ["Traitor", 4]],
        Party=[["Name", "Will"], ["Vex", 3]],
        Secret=[["Name", "Will"], ["Traitor", 2]],
    )
    await table.gm.taps(await table.gm.does(IMPORT, file=("a.xlsx", book)), "Import")
    found = [(one["name"], one["hidden"], one["sheet"]["skills"]) for one in await characters(table.gm)]
    assert sorted(found) == [("Traitor", True, {"Climbing": 4}), ("Vex", False, {"Climbing": 1})]


async def test_a_merged_cell_gives_its_value_to_each_row(table):
    preview = await table.gm.does("/sheet import system:flux", file=sample("merged-cells.xlsx"))
    await table.gm.taps(preview, "Import")
    elder = (await sheets(table.gm))["Elder"]
    assert (elder["powers"], elder["notes"]) == ({"Defense": 9, "HP": 20}, {"Kind": "Wolf"})


async def test_a_row_above_the_headings_is_not_lost_in_silence(table):
    preview = await table.ana.does(IMPORT, file=csv("Ana,2", "Name,Will", "Vex,1"))
    assert "Skipped, as no character: Row 1 “Ana”" in preview


async def test_a_players_preview_of_a_hidden_npcs_name_is_like_that_of_any_other(table):
    await table.gm.does("/sheet create name:Lich system:degree hidden:true stats:skill Stealth 7, Will 9")
    seen = []
    for name in ("Lich", "Nova"):
        preview = await table.ana.does(IMPORT, file=csv("Name,Stealth,Stelth,Will", f"{name},1,2,40"))
        await changes(table.ana, preview, "Stelth", "Pool")
        seen.append([preview.text.replace(name, ""), *selects_of(preview.messages[0]).values()])
    assert seen[0] == seen[1]

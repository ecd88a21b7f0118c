"""What the preview of /sheet import says and asks."""

import pytest

from tests.commands.test_sheet_files import SAMPLES, characters, csv, imports, is_blocked
from tests.files.test_documents import VEX
from tests.files.test_documents import sheets as sheets_file
from tests.files.test_workbook import workbook
from tests.harness.dice import LUCK
from tests.harness.reply import selects_of

IMPORT = "/sheet import system:degree"


def sample(name):
    return name, (SAMPLES / "rosters" / name).read_bytes()


async def sheets(person):
    return {character["name"]: character["sheet"] for character in await characters(person)}


async def changes(person, preview, part, choice):
    """Picks a column, the game or the encoding in the first select, and then what it is in the second."""
    for position, start in enumerate((part, choice)):
        for _ in range(10):
            custom_id, options = list(selects_of(preview.messages[0]).items())[position]
            found = [value for label, value in options.items() if label.lstrip("🔸⛔ ").startswith(start)]
            await person.member.select(
                preview.messages[0], found[:1] or [options["More…"]], custom_id=custom_id
            )
            if found:
                break
        assert found, f"No option {start} on: {preview}"


async def test_the_preview_says_what_became_of_every_column(table):
    file = csv("#,Character,Player,Str.,Age,Will,", "1,Vex,Ana,3,34,-,see me")
    preview = await table.ana.does(IMPORT, file=file)
    for said in (
        "Character: the characters' names", "Str.: attribute", "🔸 Age: plain stat",
        "🔸 Player: note", "🔸 #: left out",
        "Will: empty", "🔸 column G: left out · it has no heading",
    ):  # fmt: skip
        assert said in preview
    await table.ana.taps(preview, "Import")
    assert "Strength +3" in await table.ana("/degree test attribute:Strength", dice=LUCK[0])
    assert "Player: Ana" in await table.ana("/sheet show")


async def test_two_rows_of_one_name_are_an_error(table):
    file = csv("Name,Will", "Zoë,1", "Vex,1", "ZOË,2")
    await is_blocked(table.ana, IMPORT, "Row 4: ZOË is also in Row 2.", file=file)
    file = ("party.json", sheets_file(VEX, VEX | {"name": "VEX"}).encode())
    await is_blocked(table.ana, IMPORT, "Character 2: VEX is also in Character 1", file=file)


async def test_a_group_row_is_named_and_can_be_added_after_all(table):
    preview = await table.ana.does(IMPORT, file=sample("group-row.csv"))
    assert "1 new" in preview
    assert "HARBOUR GANG (row 2)" in preview
    await table.ana.taps(preview, "Add the skipped rows")
    await table.ana.taps(preview, "Import")
    assert list(await sheets(table.ana)) == ["HARBOUR GANG", "Vex"]


async def test_a_tab_can_be_left_out_and_put_back(table):
    ana = table.ana
    preview = await ana.does(IMPORT, file=sample("gear-tab.xlsx"))
    assert preview.text.index("Party") < preview.text.index("Vex") < preview.text.index("Gear")
    for label in ("Leave out Gear", "Leave out Party"):
        await ana.taps(preview, label)
    assert "Import" not in preview.buttons
    await table.restart()
    await ana.taps(preview, "Put back Party")
    assert "Gear is left out" in preview
    await ana.taps(preview, "Import")
    assert list(await sheets(ana)) == ["Vex"]


async def test_many_tabs_are_chosen_from_a_list(table):
    book = workbook(**{f"Crew {n}": [["Name", "Will"], [f"Hand {n}", 1]] for n in range(7)})
    preview = await table.ana.does(IMPORT, file=("crews.xlsx", book))
    assert "Crew 3 is left out" in await table.ana.picks(preview, "Leave out Crew 3")
    await table.ana.member.click(preview.messages[0], label="Import")
    assert list(await sheets(table.ana)) == [f"Hand {n}" for n in (0, 1, 2, 4, 5, 6)]


async def test_tabs_add_up_and_one_with_problems_is_left_out(table):
    book = workbook(
        Stats=[["Name", "Will"], ["Vex", 3]],
        Skills=[["Name", "skill Climbing"], ["Vex", 1]],
        Old=[["Name", "Will"], ["Vex", 2], ["Oru", 1]],
        Ships=[["Name", "Speed"], ["Heron", 40]],
    )
    preview = await table.ana.does(IMPORT, file=("party.xlsx", book))
    for said in ("1 new", "Old is left out", "with another “Will”", "Ships is left out", "Row 2 of “Ships”"):
        assert said in preview
    await table.ana.taps(preview, "Import")
    [vex] = (await sheets(table.ana)).values()
    assert (vex["attributes"], vex["skills"]) == ({"Will": 3}, {"Climbing": 1})


async def test_a_near_miss_is_marked_and_can_be_mended_or_kept(table):
    ana = table.ana
    file = csv("Name,Strenght,Willpower,Load", "Vex,3,4,Strenght × 2", "Oru,1,,")
    preview = await ana.does(IMPORT, file=file)
    assert "🔸 Strenght: read as Strength" in preview
    assert "🔸 Willpower: read as Will" in preview
    await changes(ana, preview, "Willpower", "Attribute")
    assert "read as Will" not in preview
    await ana.taps(preview, "Import")
    vex, oru = (await sheets(ana)).values()
    assert (vex["attributes"], oru["attributes"]) == ({"Strength": 3, "Willpower": 4}, {"Strength": 1})
    assert vex["plain_stats"] == {"Load": "Strength × 2"}
    await ana.does("/sheet set character:Vex stats:Will 5")
    again = await ana(IMPORT, file=csv("Name,Willpower", "Vex,5"))
    assert ("🔸" in again, "Willpower +5 (was 4)" in again) == (False, True)


@pytest.mark.parametrize(
    ("system", "stats", "heading", "likely"),
    [("flux", "Stealth 1", "Stelth", "Stealth"), ("effort", "Body 3", "Sword (Marital)", "Martial")],
)
async def test_so_is_one_for_a_name_on_the_sheet_or_a_category(table, system, stats, heading, likely):
    await table.ana.does(f"/sheet create name:Vex system:{system} stats:{stats}")
    preview = await table.ana.does(f"/sheet import system:{system}", file=csv(f"Name,{heading}", "Vex,3"))
    if "may mean" in preview:  # a sheet's own entry is not overwritten on a guess
        await changes(table.ana, preview, heading, likely)
    await table.ana.taps(preview, "Import")
    assert likely in (shown := await table.ana("/sheet show"))
    assert heading not in shown


@pytest.mark.parametrize("form", ["csv", "json"])
async def test_an_export_with_odd_names_and_new_entries_imports_unasked(table, form):
    ana, abroad = table.ana, (await table.another_server()).ana
    await imports(ana, csv("Name,System,NPC,Strenght,pool Size,• Will", "Vex,degree,,1,2,3"))
    stats = "pool Ammo 12 each turn, stat Armor 3, weapon Pistol 2d6+2 with Dexterity, note Species: =Human"
    await ana.does(f"/sheet set stats:{stats}")
    [file] = (await (await ana(f"/sheet export format:{form}")).files()).items()
    await imports(abroad, file)
    assert await sheets(abroad) == await sheets(ana)
    assert (await sheets(ana))["Vex"]["attributes"] == {"Strenght": 1, "pool Size": 2, "• Will": 3}
    assert "1 unchanged" in await ana("/sheet import", file=file)


async def test_a_heading_that_the_sheet_has_keeps_its_kind(table):
    ana = table.ana
    await ana.does("/sheet create name:Vex system:degree stats:Luck 1, skill Climbing 1")
    await is_blocked(ana, IMPORT, "Row 2, column B “Luck”", file=csv("Name,Luck", "Vex,40"))
    await imports(ana, csv("Name,Climbing", "Vex,3"), "system:degree")
    assert (await sheets(ana))["Vex"]["skills"] == {"Climbing": 3}


async def test_problems_of_the_file_and_of_the_server_are_listed_together(table):
    await table.bo.does("/sheet create name:Oru system:degree")
    file = csv("Name,Will", "Vex,11", "Oru,1", "Zoë,2.5", "Ada,1")
    await is_blocked(table.ana, IMPORT, "3 errors", "Row 2", "Row 3", "Row 4", file=file)


async def test_a_file_hides_an_npc_that_exists_and_never_shows_one(table):
    gm = table.gm
    await gm.does("/sheet create name:Ogre system:degree npc:true")
    preview = await gm.does(IMPORT, file=csv("Name,NPC", "Ogre,hidden"))
    assert "now hidden" in preview
    await gm.taps(preview, "Import")
    await imports(gm, csv("Name,NPC,Will", "Ogre,yes,1"), "system:degree")
    assert "Ogre" not in await table.ana("/sheet list")


@pytest.mark.parametrize(("label", "made"), [("Update the NPC", 1), ("Import as player sheet", 2)])
async def test_a_row_with_a_hidden_npcs_name_is_asked_about(table, label, made):
    gm, file = table.gm, csv("Name,Will", "Wyrm,4")
    await gm.does("/sheet create name:Wyrm system:degree hidden:true")
    assert "NPC" not in await table.ana.does(IMPORT, file=file)
    preview = await gm.does(IMPORT, file=file)
    assert "Import" not in preview.buttons
    await gm.taps(preview, label)
    await gm.taps(preview, "Import")
    found = await characters(gm)
    assert (len(found), found[0]["hidden"], found[-1]["sheet"]["attributes"]) == (made, True, {"Will": 4})


async def test_your_own_sheet_from_another_campaign_joins_this_party(table):
    other = table.guild.create_text_channel("other")
    await table.gm.does("/campaign create name:Elsewhere", channel=other)
    await table.ana.does("/sheet create name:Vex system:degree stats:Will 1", channel=other)
    preview = await table.ana.does(IMPORT, file=csv("Name,Will", "Vex,1"))
    assert "joins this party" in preview
    assert "Vex joins the party" in await table.ana.taps(preview, "Import")
    assert "Vex" in await table.gm("/sheet list")


@pytest.mark.parametrize("system", ["degree", "flux"])
async def test_a_name_that_another_player_holds_calls_for_renaming(table, system):
    other = table.guild.create_text_channel("other")
    await table.gm.does("/campaign create name:Elsewhere", channel=other)
    await table.bo.does(f"/sheet create name:Vex system:{system}", channel=other)
    refused = await is_blocked(table.ana, IMPORT, "Rename yours", file=csv("Name,Will", "Vex,1"))
    assert "/sheet use" not in refused


async def test_known_sheets_give_a_meaning_to_any_number_of_rows(table):
    def roster(heading, level):
        return csv(f"Name,{heading}", *(f"Hand {n},{level}" for n in range(15)))

    await imports(table.ana, roster("Sword (Martial)", 1), "system:effort")
    await imports(table.ana, roster("Sword", 3), "system:effort")
    assert {sheet["abilities"]["Sword"]["training"] for sheet in (await sheets(table.ana)).values()} == {8}

"""A field of autocomplete is read once, and never offers what is stale or secret."""

import pytest
from sqlalchemy import Engine, event


@pytest.fixture
def statements():
    run = []

    def note(_connection, _cursor, statement, *_):
        run.append(statement)

    event.listen(Engine, "before_cursor_execute", note)
    yield run
    event.remove(Engine, "before_cursor_execute", note)


@pytest.mark.parametrize(
    ("option", "keystrokes"),
    [
        ("attribute", {"st": ["Strength"], "wi": ["Will"], "q": []}),
        ("character", {"v": ["Vex", "Nova"], "no": ["Nova"], "q": []}),
    ],
)
async def test_only_a_fields_first_keystroke_reads(table, statements, option, keystrokes):
    await table.ana.does("/sheet create name:Nova system:degree")
    await table.ana.does("/sheet create name:Vex system:degree")
    await table.ana.does("/sheet use character:Vex")
    statements.clear()
    await table.ana.is_offered("/degree test", option)
    assert statements
    statements.clear()
    for typed, expected in keystrokes.items():
        assert list(await table.ana.is_offered("/degree test", option, typed)) == expected
    assert not statements


@pytest.mark.on_postgresql_too
async def test_anyones_change_shows_at_the_next_keystroke(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    assert await table.ana.is_offered("/degree test", "attribute", "str") == {"Strength": "Strength +3"}
    await table.gm.does("/reserve damage attribute:Strength amount:10 character:Vex")
    assert "+2" in (await table.ana.is_offered("/degree test", "attribute", "str"))["Strength"]
    await table.gm.does("/undo")
    assert await table.ana.is_offered("/degree test", "attribute", "str") == {"Strength": "Strength +3"}


async def test_a_field_is_kept_for_one_person_with_the_rights_that_they_have_now(table):
    await table.gm.does("/campaign create name:Ashfall")
    await table.give_role("Keepers", table.bo)
    await table.gm.does("/campaign gm role:@Keepers")
    await table.gm.does("/sheet create name:Wyrm system:degree hidden:true")
    assert list(await table.bo.is_offered("/degree test", "character")) == ["Wyrm"]
    assert not await table.ana.is_offered("/degree test", "character")
    await table.take_role("Keepers", table.bo)
    assert not await table.bo.is_offered("/degree test", "character")


async def test_a_field_is_kept_for_one_channel_and_one_character(table):
    elsewhere = table.guild.create_text_channel("elsewhere")
    await table.gm.does("/campaign create name:Ashfall")
    await table.gm.does("/sheet create name:Ogre system:degree npc:true stats:Strength +5")
    await table.gm.does("/sheet create name:Imp system:degree npc:true stats:Strength -4")
    assert await table.gm.is_offered("/degree test", "character")
    assert not await table.gm.is_offered("/degree test", "character", channel=elsewhere)
    for name, label in (("Ogre", "Strength +5"), ("Imp", "Strength −4")):
        offered = await table.gm.is_offered(f"/degree test character:{name}", "attribute", "str")
        assert offered == {"Strength": label}


async def test_what_another_process_changes_shows_within_seconds(table, command):
    await table.ana.does("/sheet create name:Vex system:degree")
    assert list(await table.gm.is_offered("/degree test", "character")) == ["Vex"]
    code, printed = await command("forget", str(table.ana.id), DATABASE_URL=table.url)
    assert code == 0, printed
    await table.env.advance_time(5)
    assert not await table.gm.is_offered("/degree test", "character")

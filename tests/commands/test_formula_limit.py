"""A sheet's formulas can't grow past their limit. A sheet that is past it stays legal, in exports too."""

import re
from threading import current_thread
from zlib import crc32

import pytest

from bot import limits
from bot.play.core import transaction
from bot.rules.sheets import formulas
from tests.harness import long_formulas

TOO_LONG = f"at most {limits.FORMULA_LETTERS:,} letters together"


def rune(number, terms=60):
    return f"Rune {number} = {long_formulas.formula(number, terms)}"


async def import_file(person, name, data):
    return await person.taps(await person.does("/sheet import", file=(name, data)), "Import")


@pytest.fixture
async def golem(table):
    """Golem 1 has six formulas, and is past the limit."""
    assert "added" in await import_file(table.gm, "golems.json", long_formulas.export(1, 6))


async def test_a_sheet_may_reach_the_limit_and_not_pass_it(table):
    runes = ", ".join(rune(number) for number in range(4))  # of 901 letters each
    await table.ana.does(f"/sheet create name:Cleo system:flux stats:Strength 1, {runes}")
    await table.ana.is_refused(f"/sheet set stats:Last = {long_formulas.formula(1_000_000, 26)}", "4,001")
    await table.ana.does(f"/sheet set stats:Last = {long_formulas.formula(100_000, 26)}")
    await table.ana.is_refused("/sheet set stats:HP 9 recovers Strength", TOO_LONG)
    await table.ana.is_refused("/sheet raise stat:Last", TOO_LONG)
    await table.ana.is_refused(f"/sheet create name:Nia like:Cleo stats:{rune(9, 1)}", TOO_LONG)


async def test_one_that_is_past_it_can_be_played_edited_and_copied_but_not_lengthened(table, golem):
    gm = table.gm
    await gm.does("/sheet set character:Golem 1 stats:Strength 1, Combat 4")
    await gm.does(f"/sheet set character:Golem 1 stats:{rune(0, 59)}")
    await gm.is_refused(f"/sheet set character:Golem 1 stats:{rune(0, 60)}", TOO_LONG, "adds 15")
    await gm.does("/undo")  # which lengthens it again
    await gm.does("/sheet remove character:Golem 1 stat:Rune 5")
    await gm.does("/sheet create name:Golem count:2")
    table.dice.free = True
    assert "Golem 3" in await gm.does("/fight start who:Golem")


@pytest.mark.parametrize("form", ["json", "csv"])
async def test_its_export_imports_whole_into_another_server(table, golem, form):
    [(name, data)] = (await table.gm.exports(f"/sheet export format:{form}")).items()
    other = await table.another_server()
    await import_file(other.gm, name, data)
    assert await other.gm.exports("/sheet export") == await table.gm.exports("/sheet export")


async def test_a_spreadsheet_row_past_it_is_an_error_of_that_row(table):
    headings = ",".join(f"Rune {number}" for number in range(5))
    cells = ",".join(long_formulas.formula(number, 60) for number in range(5))
    data = f"Name,Strength,{headings}\nCleo,1,{cells}\nNia,2,1,1,1,1,1\n".encode()
    preview = await table.ana.does("/sheet import system:flux", file=("party.csv", data))
    assert f"Row 2: A sheet's formulas have {TOO_LONG}" in preview
    assert "Import" not in preview.buttons


@pytest.mark.on_postgresql_too
async def test_a_write_that_meets_long_formulas_starts_over_with_the_same_dice(table, monkeypatch):
    await import_file(table.gm, "golems.json", long_formulas.export(3, 4, chained=True))
    for number in (1, 2, 3):  # so that no other test has worked these sheets out
        await table.gm.does(
            f"/sheet set character:Golem {number} stats:Luck {crc32(table.url.encode()) % 999_983}"
        )
    monkeypatch.setattr(transaction, "_FORMULA_LETTERS_A_TRY", 0)
    parsed, threads = formulas.parsed, set()

    def note_the_thread(text, names):
        threads.add(current_thread().name.partition("_")[0])
        return parsed(text, names)

    monkeypatch.setattr(formulas, "parsed", note_the_thread)
    started = await table.gm.does("/fight start who:Golem", dice=(5, 20, 12))
    assert re.findall(r"Golem (\d) ·", started.public) == ["2", "3", "1"]
    assert threads == {"asyncio"}  # and none of the database's

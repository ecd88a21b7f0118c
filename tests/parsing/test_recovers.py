"""The `recovers` clause of a pool, as people type it."""

import pytest

from bot.errors import Refusal
from bot.files import sheets_csv, sheets_json
from bot.parsing import editing
from bot.parsing.pasting.reading import read_paste
from bot.records.transfer import CharacterData
from bot.rules.sheets import BLANK, EffortSheet, FluxSheet, Pool, as_text
from tests.files.uploading import upload

STATS = read_paste(BLANK["flux"], "Vitality 4, Reaction 3, Endurance 5").sheet


def read(sheet, text):
    paste = read_paste(sheet, text)
    assert (paste.problems, paste.has_guesses) == ([], False)
    assert read_paste(BLANK[sheet.system], as_text(paste.sheet)).sheet == paste.sheet
    return paste.sheet


@pytest.mark.parametrize(
    ("text", "size", "rate"),
    [
        ("HP = Endurance × 6 recovers Vitality × 3 + Reaction", 30, 15),
        ("HP Endurance * 6 recovers Vitality x 3 + Reaction", 30, 15),
        ("HP 40 recovers 5", 40, 5),
        ("HP 40 Recovers 5", 40, 5),
        ("pool HP 40 recovers 5 an hour", 40, 5),
        ("HP: 30/40 recovers 5/hour", 40, 5),
        ("HP 40, recovers 5", 40, 5),
        ("HP 40 (recovers 5)", 40, 5),
        ("Health (HP): 40 recovers 5", 40, 5),
        ("Max HP 40 recovers HP / 10", 40, 4),
        ("HP 40 recovers Reaction - Vitality", 40, 0),
    ],
)
def test_each_way_to_write_it(text, size, rate):
    sheet = read(STATS, text)
    assert (sheet.pool_sizes(), sheet.recovery_rates()) == ({"HP": size}, {"HP": rate})


@pytest.mark.parametrize("system", BLANK)
def test_any_pool_of_any_game_takes_it(system):
    sheet = read(BLANK[system], "pool Grit 10 recovers 2, Nerve 3 each turn recovers 1")
    assert sheet.recovery_rates() == {"Grit": 2, "Nerve": 1}
    assert sheet.refills("Nerve")


def test_a_change_keeps_what_it_leaves_out():
    starter = FluxSheet.starter()
    assert read(starter, "HP 50").pools["HP"].text == "50 recovers Vitality × 3 + Reaction"
    assert read(starter, "HP recovers 5").pools["HP"].text == "Endurance × 6 + Resistance × 2 recovers 5"
    assert read(read(STATS, "HP 40"), "pool HP recovers Vitality").pools["HP"].text == "40 recovers Vitality"
    assert read(EffortSheet.starter(), "Body recovers 2").pools["Body"].text == "9 recovers 2"
    assert "HP" not in read(starter, "HP recovers nothing").recovery_rates()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("HP recovers 5", "needs its maximum first"),
        ("HP 40 recovers 1d6", "is dice"),
        ("HP 40 recovers Vitalty", "Did you mean Vitality"),
        ("HP 40 recovers 5 a day", "an hour of rest"),
        ("HP 40 recovers -2", "from 0"),
        ("Endurance 5 recovers 2", "Only a pool recovers"),
    ],
)
def test_a_slip_is_refused_with_its_cause(text, cause):
    [problem] = read_paste(STATS, text).problems
    assert cause in problem


def test_the_word_is_still_free_for_a_name_and_for_prose():
    sheet = read(STATS, "Recovers 3, Fast Recovers Bonus 1, pool Ki = Fast Recovers Bonus + Recovers + 1")
    assert (sheet.pool_sizes(), sheet.recovery_rates()) == ({"Ki": 5}, {})
    assert read(STATS, 'pool "Mana recovers" 3').pool_sizes() == {"Mana recovers": 3}
    assert read_paste(STATS, "She recovers 3 lost gems").sheet.notes == {"Notes": "She recovers 3 lost gems"}


@pytest.mark.parametrize(
    "sheet",
    [
        FluxSheet(powers={"Body recovers fast": 3}, pools={"Grit": Pool(size="Body recovers fast + 1")}),
        FluxSheet(powers={"recovers fast": 3, "Speed": "recovers fast + 1", "HP": "recovers fast"}),
        FluxSheet(powers={"Mana recovers": 3}, pools={"Ki": Pool(size="Mana recovers", refills=True)}),
        EffortSheet(
            plain_stats={"It recovers well": 3}, pools={"Body": Pool(size="It recovers well", recovers=2)}
        ),
    ],
)
def test_a_sheet_that_has_the_word_in_a_formula_reads_back(sheet):
    assert editing.checked(sheet) == sheet
    assert read_paste(sheet, as_text(sheet), whole=True).sheet == sheet


@pytest.mark.parametrize("text", ["HP recover 4", "HP Recovers 4"])
def test_a_slip_of_the_word_is_not_saved_unseen(text):
    [piece] = read_paste(FluxSheet.starter(), text).pieces
    assert piece.guesses == ["a new entry. For a rate, write HP recovers 4"]


def test_a_stat_that_a_rate_uses_cannot_be_removed():
    with pytest.raises(Refusal, match="uses “Vitality”"):
        editing.without(FluxSheet.starter(), "Vitality")


@pytest.mark.parametrize("write", [sheets_csv, sheets_json])
def test_it_survives_an_export(write):
    sheets = [FluxSheet.starter(), read(BLANK["degree"], "pool Grit 10 recovers Will + 1")]
    party = [CharacterData(name=f"No {number}", sheet=sheet) for number, sheet in enumerate(sheets)]
    assert [row.character for row in upload(write(party).decode("utf-8-sig"), None)] == party


def test_a_spreadsheets_cell_may_hold_it():
    rows = upload("Name,Vitality,HP,Ki\nCleo,4,40 recovers Vitality,9 recovers 2\n", "flux")
    assert rows[0].character.sheet.recovery_rates() == {"HP": 4, "Ki": 2}

"""The sample rosters read right, and read the same when they are saved in other ordinary ways."""

import csv
import io
import random

import pytest

from bot.files import open_upload, read_upload
from bot.records.uploads import FileChoices
from tests.files.test_workbook import workbook
from tests.files.uploading import DEGREE_PARTY, SAMPLES, party

RIGHT = {
    "../degree.csv": ("degree", DEGREE_PARTY),
    "scores-in-one-cell.csv": ("flux", {"Vex": ["note Scores: 12/14/9/11"]}),
    "player-beside-charname.csv": ("flux", {"Vex": ["Strength 3", "note Player: Ana"]}),
    "polish-excel.csv": ("flux", {"Paweł": ["Strength 3"], "Oru": ["Strength 1"]}),
    "weapon-and-damage.csv": ("degree", {"Vex": ["Strength +3", "weapon Pistol 2d6+2"]}),
    "slash-fractions.csv": (
        "flux",
        {"Toad": ["note Threat: 1/2"], "Rat": ["note Threat: 1/8"], "Ogre": ["note Threat: 2"]},
    ),
    "some-fractions.csv": (
        "flux",
        {
            "Toad": ["HP 4", "note Threat: 0.5"],
            "Rat": ["HP 2", "note Threat: 0.25"],
            "Ogre": ["HP 30", "note Threat: 2"],
            "Wyrm": ["HP 90", "note Threat: 9"],
            "Imp": ["HP 5", "note Threat: 1"],
        },
    ),
    "stat-names-as-text.csv": (
        "flux",
        {
            "Toad": ["Strength 3", "Willpower 4", "note Best at: Strength, Will"],
            "Ogre": ["Strength 8", "Willpower 6", "note Best at: Will"],
        },
    ),
    "text-ending-in-bonus.csv": (
        "flux",
        {
            "Vex": ["Strength 3", "note Senses: night sight, hearing +2"],
            "Oru": ["Strength 1", "note Senses: hearing +4"],
        },
    ),
    "list-in-a-cell.csv": (
        "flux",
        {"Vex": ["Strength 3", "note Rolls: - Climb: 1d6+Strength - Swim: 1d4+Strength"]},
    ),
    "score-with-bonus.csv": ("flux", {"Toad": ["Strength 15"]}),
    "member-name-heading.csv": ("flux", {"Vex": ["Aim 3"], "Oru": ["Aim 1"]}),
}
SAVINGS = 40  # of each sample
TITLES = [[], [["Ashfall"]], [["Our crew, night one"], []], [["Roster"], ["Updated", "2024-05-01"], []]]


def saved_otherwise(rows, chance):
    """Returns the rows as a file, and its encoding."""
    case = chance.choice([str, str.upper, str.lower, str.title])
    rows = [*chance.choice(TITLES), [case(heading) for heading in rows[0]], *rows[1:]]
    rows += [[]] * chance.randrange(3)
    if chance.random() < 0.7:  # as a spreadsheet pads them
        width = max(map(len, rows)) + chance.randrange(2)
        margin = [""] * chance.randrange(2)
        rows = [[*margin, *row, *[""] * (width - len(row))] for row in rows]
    if chance.random() < 0.1:
        return workbook(Sheet1=[[cell or None for cell in row] for row in rows]), None
    text = io.StringIO()
    csv.writer(
        text,
        delimiter=chance.choice(",;\t"),
        lineterminator=chance.choice(["\n", "\r\n"]),
        quoting=chance.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    encoding = chance.choice(["utf-8", "utf-8-sig", "utf-16", "cp1250"])
    return text.getvalue().encode(encoding), encoding


def read_as_the_preview_allows(data, system, encoding):
    """Returns each sheet's lines in lower case. The encoding is chosen only if the preview marks it."""
    upload, rosters = open_upload(data, "a.csv", system, None)
    if upload.is_encoding_guessed:
        rosters = read_upload(upload, FileChoices(encoding=encoding))
    [roster] = rosters
    assert (roster.problems, roster.bad_rows) == ((), ())
    assert [row for row in roster.rows if row.misfits or row.faults or row.name_only] == []
    return in_lower_case({row.character.name: row.character.sheet.lines() for row in roster.rows})


def in_lower_case(sheets):
    return {name: [line.lower() for line in lines] for name, lines in sheets.items()}


@pytest.mark.parametrize("name", sorted(RIGHT.keys() - {"polish-excel.csv"}))
def test_the_first_guess_is_right(name):
    system, expected = RIGHT[name]
    assert party((SAMPLES / "rosters" / name).read_bytes(), system) == expected


@pytest.mark.parametrize("name", RIGHT)
def test_however_it_is_saved(name):
    system, expected = RIGHT[name]
    text = (SAMPLES / "rosters" / name).read_text("cp1250" if name == "polish-excel.csv" else "utf-8")
    rows = list(csv.reader(io.StringIO(text)))
    chance = random.Random(name)
    for _ in range(SAVINGS):
        data, encoding = saved_otherwise(rows, chance)
        assert read_as_the_preview_allows(data, system, encoding) == in_lower_case(expected), data

import pytest

from tests.files.uploading import DEGREE_CSV, DEGREE_PARTY, SAMPLES, party, refusal, upload


@pytest.mark.parametrize("name", ["degree.csv", "degree-titled.csv", "degree-excel-europe.csv"])
def test_the_degree_samples_hold_one_party(name):
    assert party((SAMPLES / name).read_bytes()) == DEGREE_PARTY


def test_the_flux_sample():
    sheets = {
        one.character.name: one.character.sheet for one in upload((SAMPLES / "flux.csv").read_bytes(), "flux")
    }
    assert sheets["Cleo"].powers["Attack"] == "Combat + Strength"
    assert sheets["Matt"].levels() == {"Strength": 4, "Combat": 5, "Attack": 9, "Defense": 9}
    assert sheets["Wyrm"].powers == {"Attack": 1500, "Defense": 260, "CAS": 4}


def test_the_effort_sample():
    assert party((SAMPLES / "effort.csv").read_bytes(), "effort") == {
        "Ivy": [
            "talent Skills d10", "talent Martial d6", "Lockpicking (Skills) 2d8", "Sword (Martial) 2d6",
            "quality Agility +2", "tool Picks +1",
        ],
        "Rook": ["talent Skills d6", "talent Martial d12", "Sword (Martial) 2d12", "quality Agility +0"],
    }  # fmt: skip


TABS = DEGREE_CSV.replace(",", "\t").replace("\t the", ", the")
SAVED = {
    "Windows code page": DEGREE_CSV.replace("\n", "\r\n").encode("cp1252"),
    "Excel's Unicode text": TABS.encode("utf-16"),
    "old Mac line ends": DEGREE_CSV.replace("\n", "\r"),
    "decomposed accent": DEGREE_CSV.replace("ë", "e\u0308"),
    "separator line": "sep=;\n" + TABS.replace("\t", ";"),
    "decimal commas": TABS.replace("\t", ";").replace(";4;", ";4,0;"),
    "empty first column": "".join(f", {line}\n" for line in DEGREE_CSV.splitlines()),
    "title with commas": "Crew, night one, act two\n\n" + TABS,
    "first accent far down": "Crew\n" + (" " * 99 + "\n") * 3_000 + DEGREE_CSV,
}


@pytest.mark.parametrize("how", SAVED)
def test_files_as_people_save_them(how):
    assert party(SAVED[how]) == DEGREE_PARTY


def test_rows_say_their_system_and_whether_they_are_npcs():
    rows = upload("system,Will,NPC,Name\nFlux,1,,A\ndegree,2,Yes,a\ndegree,3,hidden,B\nflux,4,no,C", None)
    assert [
        (r.place, r.character.sheet.system, r.character.npc, r.character.hidden, r.whole) for r in rows
    ] == [
        ("Row 2", "flux", False, False, False),
        ("Row 3", "degree", True, False, False),
        ("Row 4", "degree", True, True, False),
        ("Row 5", "flux", False, False, False),
    ]


def test_a_column_of_names_is_enough():
    assert party("Name\nWill\nZoë") == {"Will": [], "Zoë": []}


@pytest.mark.parametrize(
    ("text", "system", "expected"),
    [
        ("Name,Will\n\nVex,11", "degree", "Row 3, column B “Will”: Will must be from −10 to +10"),
        ("Name,Will\nVex,2.5", "degree", "Row 2, column B “Will”: “2.5” is not a whole number"),
        ("Name;Attack\nWyrm;1.500", "flux", "Row 2, column B “Attack”: The point in “1.500” could mark"),
        ("Name,Str,Strength\nVex,1,1", "degree", "Row 2, column C “Strength”: Strength is given twice"),
        ("Name,Attack,CAS\nWyrm,1,500,", "flux", "Row 2, column B “Attack”: The row has too many cells"),
        ("Name,Will\nOru, the Quiet,1", "degree", "Row 2, column C: “1” has no heading in row 1"),
        ('Name,Will\nVex,1\n"Oru,1\nZoë,2', "degree", "Row 3: A cell's quotation marks don't pair up"),
        ("Name,Will\n,1", "degree", "Row 2, column A “Name”: A name can't be empty"),
        (DEGREE_CSV.replace("Vex", "Vex\0"), "degree", "Row 2, column A “Name”: That text holds a control"),
        ("Name,Will\nVex (player),1", "degree", "Row 2, column A “Name”: A name can't end in (NPC)"),
        ("Name,System\nVex,flux", "degree", "column B “System”: The file says flux, but the system option"),
        ("Name,System\nVex,D&D", None, "Row 2, column B “System”: This should be flux, degree or"),
        ("Name,NPC\nVex,maybe", "flux", "Row 2, column B “NPC”: This should be yes, no or hidden"),
        ("Name,Will\n,\n", "degree", "Row 1 has the headings, but no character"),
        ("Ada,1,2\nName,Will,Speed\nVex,1,2", "degree", "Row 1 looks like a character, but is above"),
    ],
    ids=lambda value: repr(value)[:30],
)
def test_a_refusal_says_where_and_why(text, system, expected):
    assert expected in refusal(text, system)


def test_the_limit_on_sheets():
    text = "Name\n" + "".join(f"Bandit {number}\n" for number in range(1_000))
    assert len(upload(text)) == 1_000
    assert "at most 1,000 sheets" in refusal(text + "Vex")


def test_the_limit_on_entries_is_for_each_row():
    headings = "Name," + ",".join(f"s{number}" for number in range(201))
    assert len(party(f"{headings}\nVex{',1' * 200}")["Vex"]) == 200
    assert "Row 2: A sheet holds at most 200 entries" in refusal(f"{headings}\nVex{',1' * 201}")
    assert party(f"{headings}\nVex{',' * 201}1") == {"Vex": ["s200 +1"]}


def test_a_vast_table():
    assert "far more rows or columns" in refusal("Name" + "," * 20_000)
    assert "far more rows or columns" in refusal("Name\n" + ("1," * 1_000 + "\n") * 300)
    assert "far more rows or columns" in refusal("Name" + "\n" * 1_100_000)

"""What holds for the sheets of all three systems."""

import random
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.editing import with_stats
from bot.rules import sheets
from bot.rules.sheets import BLANK, EXAMPLES, Stat, as_text
from tests.parsing import fuzz
from tests.parsing.typing_in import with_text
from tests.rules.support import calls, seeded

each_system = pytest.mark.parametrize("system", BLANK)

# Few words, and awkward ones, so that names meet each other and the grammar's own words.
WORDS = [
    "a",
    "B",
    "and",
    "with",
    "tool",
    "quality",
    "skill",
    "talent",
    "nothing",
    "str",
    "CAS",
    "d8",
    "x-2",
    "É–ß",
    "3D",
]
MARKS = [*",;:=+-−()`\n", " ", " ", " ", "1", "1,500", "2d8", "(Skills)", "\u0301", "\u00a8", "\u0338"]
NAMES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=3).map(" ".join)
SCORES = st.integers(-10, 10).map(str)
EXAMPLE_SHEETS = [with_text(BLANK[system], text) for system, text in EXAMPLES.items()]
STORED = TypeAdapter(sheets.Sheet)


def entry(system, sheet):
    """Mostly legal entries, as heading and value."""
    if system == "degree":
        return st.tuples(NAMES | NAMES.map("skill {}".format), SCORES)
    if system == "flux":
        terms = st.lists(st.sampled_from([*sheet.powers, "2"]), min_size=1, max_size=3)
        return st.tuples(NAMES, SCORES | st.builds(str.join, st.sampled_from([" + ", " - ", "+"]), terms))
    qualities, tools = (
        [f"quality {name}" for name in sheet.qualities],
        [f"tool {name}" for name in sheet.tools],
    )
    usual = ["nothing", *qualities, *tools, *(f"{one} and {other}" for one in qualities for other in tools)]
    return st.one_of(
        st.tuples(st.builds("{} {}".format, st.sampled_from(["quality", "tool"]), NAMES), SCORES),
        st.tuples(st.builds("{} ({})".format, NAMES, NAMES), st.sampled_from(usual).map("d6 with {}".format)),
        st.tuples(NAMES.map("talent {}".format), st.just("d10")),
    )


def assert_reads_back(sheet):
    blank = BLANK[sheet.system]
    assert with_text(blank, as_text(sheet)) == sheet
    assert with_text(blank, ", ".join(sheet.lines())) == sheet
    assert with_stats(blank, sheet.stats()) == sheet
    assert STORED.validate_json(sheet.model_dump_json()) == sheet


@each_system
@seeded(40)
@given(data=st.data())
def test_print_then_parse_is_the_identity(system, data):
    sheet = BLANK[system]
    for _ in range(8):
        with suppress(Refusal):
            sheet = with_stats(sheet, [Stat(*data.draw(entry(system, sheet)))])
    assert_reads_back(sheet)


@seeded(250)
@given(
    st.text() | st.lists(st.sampled_from(WORDS + MARKS), max_size=8).map("".join),
    st.sampled_from(
        ["{}", "{} 3", "tool {} +1", "{} (Skills) d8", "x ({}) 2", "x = {}", "Lockpicking 3 with {}"]
    ),
)
def test_any_text_gives_a_sheet_that_reads_back_or_is_refused(piece, frame):
    for before in EXAMPLE_SHEETS:
        sheet = fuzz.changed(before, frame.format(piece))
        if sheet != before:
            fuzz.assert_reads_back(sheet)


def test_each_example_reads_back():
    for sheet in EXAMPLE_SHEETS:
        assert_reads_back(sheet)


@each_system
def test_a_sheet_typed_with_every_kind_of_entry_reads_back(system):
    rng, kinds = random.Random(13), set()
    for _ in range(20):
        *_, (sheet, _, _) = fuzz.grow(rng, system, 30)
        fuzz.assert_reads_back(sheet)
        kinds |= {entry.kind for entry in sheet.entries()}
    assert kinds >= {"", "pool", "weapon", "action", "note"}


@each_system
def test_a_sheet_holds_two_hundred_entries(system):
    entries = [f"tool t{n} 1" for n in range(201)]
    full = with_text(BLANK[system], ",".join(entries[:200]))
    assert len(with_text(full, "tool t0 2").stats()) == 200
    for sheet, text in ((full, entries[200]), (BLANK[system], ",".join(entries))):
        with pytest.raises(Refusal, match="at most 200 entries"):
            with_text(sheet, text)


@pytest.mark.parametrize(
    ("system", "entries"),
    [
        ("degree", "x{0} 1, skill y{0} 1"),
        ("flux", "x{0} 1, y{0} = x{0} + x{0}"),
        ("effort", "quality q{0} 1, tool t{0} 1, talent c{0} d6, a{0} (c{0}) 2 with q{0} and t{0}"),
    ],
)
def test_ten_times_the_entries_cost_about_ten_times_as_much(system, entries):
    def cost(times):
        text = ",".join(entries.format(n) for n in range(times))
        return calls(lambda: as_text(with_text(BLANK[system], text)))

    assert cost(50) < 12 * cost(5)


@each_system
@pytest.mark.parametrize("piece", ["a", "1,", "a+", " (", " and ", "\u0301\u0316"])
def test_the_longest_option_gets_a_short_refusal_or_becomes_notes(system, piece):
    sheet, text = with_text(BLANK[system], EXAMPLES[system]), (piece * 6_000)[:6_000]
    with pytest.raises(Refusal) as refusal:
        editing.without(sheet, text)
    assert len(str(refusal.value)) < 300
    assert fuzz.changed(sheet, text).replace(notes={}) == sheet


@pytest.mark.parametrize("name", ["Vex (NPC)", "Vex (Player)", "Vex \uff08npc\uff09"])
def test_a_name_cannot_end_in_a_mark_that_tells_namesakes_apart(name):
    with pytest.raises(Refusal, match="can't end in"):
        sheets.character_name(name)


@each_system
@pytest.mark.parametrize("name", ["Load", "Base costs"])
def test_a_formula_may_use_a_name_that_the_same_text_gives_in_quotation_marks(system, name):
    sheet = with_text(BLANK[system], f'stat "{name}" 2\nstat Armor = {name}')
    assert sheet.values()["Armor"] == name
    assert_reads_back(sheet)


def test_a_formula_with_no_keyword_may_use_such_a_name_too():
    sheet = with_text(BLANK["flux"], '"Base costs" 2\nArmor = Base costs')
    assert sheet.powers == {"Base costs": 2, "Armor": "Base costs"}


@pytest.mark.parametrize("kind", ["pool", "stat"])
def test_the_name_of_a_pool_or_a_stat_may_end_in_a_level_of_training(kind):
    sheet = with_text(BLANK["effort"], f"{kind} Ring Master 3")
    assert sheet.values()["Ring Master"] == 3
    assert_reads_back(sheet)


@pytest.mark.parametrize("name", ["Armor", "armour"])
def test_an_attribute_called_armor_reads_back_as_an_attribute(name):
    sheet = with_text(BLANK["degree"], f'"{name}" +2')
    assert sheet.attributes == {name: 2}
    assert_reads_back(sheet)


@each_system
def test_a_negative_maximum_is_refused_however_it_is_signed(system):
    with pytest.raises(Refusal, match="can't be under 0"):
        with_text(BLANK[system], "pool Ki = + -2")


@pytest.mark.parametrize(
    ("system", "line"),
    [
        ("degree", 'skill "Law Expert" +2'),
        ("degree", 'weapon "Old Professional" 2d6'),
        ("effort", 'tool "Picks Fine" +3'),
        ("effort", 'talent "Beast Master" d6'),
        ("effort", "Beast Master (Skills) 2d8"),
        ("flux", 'action Hush gives "Nothing Heard" -1'),
    ],
)
def test_a_name_is_quoted_where_one_of_its_words_would_be_taken_for_a_value(system, line):
    sheet = with_text(BLANK[system], line)
    assert line in sheet.lines()
    assert_reads_back(sheet)

"""Stats as people paste and type them."""

# ruff: noqa: RUF001
from pathlib import Path

import pytest

from bot.parsing.editing import with_stats
from bot.parsing.pasting.reading import read_paste
from bot.rules.sheets import BLANK, Stat
from bot.text.headings import clean_heading
from tests.parsing.typing_in import with_text

PASTED = Path(__file__).parents[1] / "samples" / "pasted"


def lines(system, text, before=""):
    """Returns the sheet that the first guesses make."""
    paste = read_paste(with_text(BLANK[system], before), text, character="Vex")
    assert not paste.problems
    return ", ".join(paste.sheet.lines())


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("form-bullets.txt", "Strength +3, Agility +2"),
        ("form-sections.txt", "Strength +3, skill Climbing +2"),
        ("form-two-rows.txt", "Strength +3, Agility -2, Will +1"),
    ],
)
def test_the_samples(file, expected):
    assert lines("degree", (PASTED / file).read_text(encoding="utf-8")) == expected


MARKS = [
    *"•◦▪▸►‣⁃·*-–—+>→★✓✅💪#", "##", "1.", "12)", "(1)", "a)", "iv)", "- [x]", "1️⃣", "①", "🏋️‍♀️", "👍🏽", "> -",
    ":muscle:", "<:str:123456789012345678>", "-#", "\uf0b7", "o\t", "a.", "1 -", "1:",
]  # fmt: skip
WRAPS = [
    "**{}** {}", "**{}:** {}", "**{}**: **{}**", "**{} {}**", "*{}* {}", "_{}_: {}",
    "__{}__ {}", "***{}*** {}",
    "`{}` `{}`", "[{}] {}", "【{}】{}", "<b>{}</b>: {}", "[{}](https://example.com/a) {}",
    "{} ({})", "{} [{}]",
    "{} ..... {}", "{} → {}", "{} -> {}", "{} => {}", "{}：{}", "{}\t{}", "{}:\t{}",
    "| {} | {} |", "│ {} │ {} │",
    "{}\n{}", "{}:\n{}", "{},{}", "{} 💪 {}", "{}: {} ⭐", "{} {}.", "{}\u00a0{}", "{}: ||{}||",
    "«{}» {}", "'{}': {}", "{}____{}", "{}:{}", "{} = {};",
]  # fmt: skip


@pytest.mark.parametrize("frame", [*(f"{mark} {{}} {{}}" for mark in MARKS), "•{} {}", "-{} {}", *WRAPS])
def test_what_is_around_a_name_is_not_part_of_it(frame):
    def framed(*entries):
        return "\n".join(frame.format(*entry) for entry in entries)

    assert lines("degree", framed(("Strength", 3), ("Sanity", -2))) == "Strength +3, Sanity -2"
    assert lines("degree", framed(("skill Rock Climbing", 1))) == "skill Rock Climbing +1"
    assert lines("flux", framed(("Fire Magic", 12), ("HP", 30))) == "Fire Magic 12, HP 30"
    expected = "Sword (Martial) 2d8, tool Picks +1"
    assert lines("effort", framed(("Sword (Martial)", 3), ("tool Picks", 1))) == expected


@pytest.mark.parametrize(
    "between", [*"，、；،؛。|｜\t", " · ", " • ", "・", " / ", ". ", " ", " and ", " - ", " 🏃 "]
)
def test_what_separates_entries(between):
    assert lines("degree", f"Strength 3{between}Agility -2") == "Strength +3, Agility -2"


@pytest.mark.parametrize(
    "text",
    [
        "Strength 3, Agility –2.",
        "Str +3 Agi -2",
        "STR: 3 AGI: -2",
        "Str. 3, Agi. -2",
        "STR3, AGI-2",
        "+3 Strength, -2 Agility",
        "Strength - +3, Agility - -2",
        "Strength 3, Agility − 2",
        "Strength ٣، Agility -٢",
        "Ｓｔｒｅｎｇｔｈ　３，Ａｇｉｌｉｔｙ　－２",
        "Stats: Strength 3, Agility -2",
        "STR AGI\n+3 -2",
        "Strength,Agility\n3,-2",
        "Name\tSTR\tWIL\tAGI\nVex\t3\t\t-2",
        "| STR | AGI |\n|:---:|:---:|\n| 3 | -2 |",
        "| Attribute | Score |\n|---|---|\n| Strength | 3 |\n| Agility | -2 |",
        "1\tStrength\t3\n2\tAgility\t-2",
        "Strength\t3\tAgility\t-2",
        "# Vex\n**Attributes**\nStrength 3\n-----\nAgility -2",
        "```yaml\nStrength: 3\nAgility: -2\n```",
        '{"Strength": 3, "Agility": -2}',
    ],
)
def test_other_layouts_of_one_sheet(text):
    assert lines("degree", text) == "Strength +3, Agility -2"


@pytest.mark.parametrize(
    ("system", "text", "expected"),
    [
        ("degree", "Skills Climbing 2", "skill Climbing +2"),
        ("degree", "Skills: Climbing 2, Swimming 1, Will 1", "Will +1, skill Climbing +2, skill Swimming +1"),
        ("degree", "## Skills\n- Climbing 2\nAttributes:\nSanity 1", "Sanity +1, skill Climbing +2"),
        ("degree", "== SKILLS ==\nClimbing 2\nstat Armor 1", "skill Climbing +2, stat Armor 1"),
        ("degree", "Skill\tLevel\nClimbing\t2", "skill Climbing +2"),
        ("degree", "Skills (3):\nClimbing 2", "skill Climbing +2"),
        ("degree", "skill G-Movement -4 (Novice)", "skill G-Movement -4"),
        ("degree", "skill Climbing +1 (Agility)", "skill Climbing +1 with Agility"),
        ("degree", "Pistol 2d6+2", "weapon Pistol 2d6+2"),
        ("degree", "Weapons:\nLaser Pistol - 2D6 + 2\nFist 1", "weapon Laser Pistol 2D6 + 2, weapon Fist 1"),
        ("degree", "Pistol (2d6+2)", "weapon Pistol 2d6+2"),
        (
            "degree",
            "Notes:\n- Species: Human, mostly\nOwes Oru",
            "note Species: Human, mostly, note Notes: Owes Oru",
        ),
        ("degree", "Notes:\nTall\nOwes Oru", "note Notes: Tall; Owes Oru"),
        ("degree", "Will 1\n• **Note Age:** 34, or so", "Will +1, note Age: 34, or so"),
        ("degree", "Notes: afraid of heights", "note Notes: afraid of heights"),
        ("flux", "Longsword 1d8", "weapon Longsword 1d8"),
        ("flux", "Maul 3d6!", "weapon Maul 3d6!"),
        ("flux", "weapon Swarm 6d10>=8", "weapon Swarm 6d10>=8"),
        ("degree", "Skill\tAttribute\tLevel\nClimbing\tAgility\t2", "skill Climbing +2 with Agility"),
        ("flux", "Strength 6 Combat 7", "Strength 6, Combat 7"),
        ("flux", "Weapon Skill 5, Weapons Training 2", '"Weapon Skill" 5, "Weapons Training" 2'),
        (
            "degree",
            "Combat Skills:\nWeapon Repair 2\nOdds and ends:\nLuck 1",
            "Luck +1, skill Weapon Repair +2",
        ),
        ("effort", "Weapons Training (Martial) 2d8", '"Weapons Training" (Martial) 2d8'),
        ("effort", "Tools of War (Skills) 3", '"Tools of War" (Skills) 2d8'),
        ("degree", "Name: Vex\nStrength 3 Sanity 2", "Strength +3, Sanity +2"),
        (
            "degree",
            "Skills - Guns 2\nPistol: 2d6 with Dex & Guns",
            "skill Guns +2, weapon Pistol 2d6 with Dexterity and Guns",
        ),
        ("effort", "Sword (Martial) 2d8 Bow (Martial) 2", "Sword (Martial) 2d8, Bow (Martial) 2d6"),
        ("flux", "Attack: 12 (Tier 2)", "Attack 12"),
        ("flux", "Longsword 1d8 with Attack", "weapon Longsword 1d8"),
        ("flux", "HP - 30", "HP 30"),
        ("flux", "Attack 1: 5, Attack 2: 6", "Attack 1: 5, Attack 2: 6"),
        ("flux", "Combat 7, Feint Combat - 2", "Combat 7, Feint = Combat - 2"),
        ("flux", "Combat 7, Half Combat / 2", "Combat 7, Half = Combat / 2"),
        ("flux", "**Combat** 7\n**Attack** = **Combat** * 2", "Combat 7, Attack = Combat × 2"),
        ("flux", "Combat\t7\nFire Magic\tCombat + 2", "Combat 7, Fire Magic = Combat + 2"),
        ("effort", "Martial:\nSword 2d8\nBody 10", "Sword (Martial) 2d8, pool Body 10"),
        ("effort", "Skills: Lockpicking 3, Stealth 2", "Lockpicking (Skills) 2d8, Stealth (Skills) 2d6"),
        ("effort", "Talents:\nSkills d10\nMartial: d6", "talent Skills d10, talent Martial d6"),
        ("effort", "Qualities: Agility +2\nTools: Picks (Fine)", "quality Agility +2, tool Picks +1"),
        ("effort", "Sword (Martial) - Journeyman", "Sword (Martial) 2d8"),
        ("effort", "Sword 2d8 (Martial)", "Sword (Martial) 2d8"),
        ("effort", "Sword (Martial) 2d8 (Journeyman)", "Sword (Martial) 2d8"),
        ("effort", "| Ability | Category | Training |\n| Sword | Martial | 2d8 |", "Sword (Martial) 2d8"),
    ],
)
def test_titles_and_entries_with_no_keyword(system, text, expected):
    assert lines(system, text) == expected


@pytest.mark.parametrize(
    ("system", "before", "text", "expected"),
    [
        ("degree", "skill Climbing +1", "Climbing +3", "skill Climbing +3"),
        ("degree", "skill Climbing +1", '"Climbing" +3', "Climbing +3, skill Climbing +1"),
        ("degree", "skill Will +1", "Will +3", "Will +3, skill Will +1"),
        ("degree", "stat Armor 1", "armor 30", "stat Armor 30"),
        ("flux", "pool Ammo 6 each turn", "Ammo 8/8", "pool Ammo 8 each turn"),
        ("effort", "quality Agility +1", "Agility +3", "quality Agility +3"),
        ("effort", "Luck (Skills) 1", "Luck 3", "Luck (Skills) 2d8"),
    ],
)
def test_a_name_with_no_keyword_is_the_entry_that_the_sheet_has(system, before, text, expected):
    assert lines(system, text, before) == expected


@pytest.mark.parametrize(
    ("system", "text", "remark"),
    [
        ("degree", "note Species: Human, Will 1", "end of its line"),
        ("flux", "HP 72/102", "maximum of 102. The 72 was not kept"),
        ("flux", "HP 72, Max HP 102", "maximum of 102. The 72 was not kept"),
        ("effort", "quality Agility score 7", "A score of 7 makes Agility +2"),
    ],
)
def test_what_the_grammar_reads_surprisingly_is_remarked_on(system, text, remark):
    paste = read_paste(BLANK[system], text)
    [said] = paste.remarks
    assert remark in said
    assert not paste.has_guesses


@pytest.mark.parametrize("heading", ["Str.", "**Str**", "• Str:", "💪 Str", "1. Str", "[Str]"])
def test_a_columns_heading_is_cleaned_too(heading):
    assert clean_heading(heading) == "Str"
    assert with_stats(BLANK["degree"], [Stat(heading, "3")]).attributes == {"Strength": 3}

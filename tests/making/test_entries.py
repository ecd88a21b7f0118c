"""Add… and Change…."""

import pytest

from bot import limits
from bot.parsing.forms import FORMS
from bot.rules.sheets import BLANK
from tests.harness.reply import selects_of
from tests.making.filling import as_opened, fields_of, fill, lines_of, through
from tests.panel.test_edges import check_limits

SHEETS = {
    "flux": "Strength 6, Attack = Strength × 2, HP 40, pool Luck 3 each turn, weapon Axe 1d8 with Attack, "
    "weapon Bolt 1d6 + Strength with Strength, weapon Fist 1d4 costs 1 Luck targets 2, "
    "action Hex with HP against 4 gives Weak -1, note Oath: Stay with me, 2d6",
    "degree": "Strength -3, Sanity 2, skill Climbing +1 with Agility, skill Cooking -4, stat Armor 1, "
    "pool Ammo = Armor + 4, weapon Gun 2d6+2 with Dexterity and Cooking, weapon Pipe 1d6, "
    "action Aid with Will and Cooking heals 2 to Will stabilizes, note Job: -1 cook",
    "effort": "talent Skills d10, talent Crafts d4, Picking (Crafts) 2d8 with Agility and Picks, "
    "Hex (Anima) untrained, quality Agility +9, quality Faith -2, tool Picks +1, tool Junk -7, Armor 1, "
    "Momentum 3 each turn, weapon Pin 1d4 with Picking, weapon Rock 1d4, "
    "action Jinx with Hex costs 1 Momentum and 2 Charms removes Blessed, note Home: Vale",
}


async def sheet_with(person, system, stats, button):
    await person.does(f"/sheet create name:Vex system:{system} stats:{stats}")
    return await person.taps(await person.does("/sheet show"), button)


@pytest.mark.parametrize("system", BLANK)
def test_every_kind_has_a_form(system):
    assert set(FORMS[system].entries) == set(BLANK[system].KINDS) - {"action"}


@pytest.mark.parametrize("system", SHEETS)
async def test_every_entry_opens_in_a_form_that_reads_back_as_itself(table, system):
    ana = table.ana
    card = await sheet_with(ana, system, SHEETS[system], "Change…")
    [entries] = selects_of(card.messages[0]).values()
    assert len(entries) == len(await lines_of(ana, "Vex"))
    for name in entries:
        refused = await through(ana, await ana.picks(card, name), "Edit…")
        assert "already says that" in refused, name


@pytest.mark.parametrize(
    ("system", "button", "given", "line"),
    [
        (
            "flux",
            "Stat…",
            {"name": "pool of Arms", "value": "Strength + 2"},
            '"pool of Arms" = Strength + 2',
        ),
        ("flux", "Pool…", {"name": "Arrows", "maximum": "12", "refills": "Each"}, "pool Arrows 12 each turn"),
        ("flux", "Note…", {"name": "HP", "text": "Lost 5,\nweapon 1d8"}, "note HP: Lost 5, weapon 1d8"),
        ("degree", "Attribute…", {"name": "Luck", "score": "−2"}, "Luck -2"),
        ("degree", "Skill…", {"name": "Strength", "level": "+9"}, "skill Strength +9"),
        ("degree", "Plain stat…", {"name": "Load", "value": "40"}, "stat Load 40"),
        ("effort", "Quality…", {"name": "Wisdom", "score": "Score 4 to 6"}, "quality Wisdom +1"),
        ("effort", "Tool…", {"name": "Lute", "workmanship": "Superior"}, "tool Lute +2"),
        ("effort", "Talent…", {"category": "Martial", "die": "d6"}, "talent Martial d6"),
        (
            "effort",
            "Ability…",
            {"name": "Song", "category": "Gifted", "training": "Master", "tool": "Junk"},
            "Song (Gifted) 2d12 with Junk",
        ),
    ],
)
async def test_adding_is_announced_and_undone(table, system, button, given, line):
    ana = table.ana
    card = await sheet_with(ana, system, SHEETS[system], "Add…")
    before = await lines_of(ana, "Vex")
    form = await ana.taps(card, button)
    await table.restart()
    added = await fill(ana, form, **given)
    assert set(await lines_of(ana, "Vex")) == {*before, line}
    assert "Vex" in added.public
    await table.gm.taps(added, "Undo")
    assert await lines_of(ana, "Vex") == before


@pytest.mark.parametrize(
    ("button", "given", "taken"),
    [
        ("Attribute…", {"name": "str", "score": "1"}, "Strength"),
        ("Pool…", {"name": "armor", "maximum": "9"}, "Armor"),
        ("Weapon…", {"name": "GUN", "damage": "1d4"}, "Gun"),
    ],
)
async def test_adding_overwrites_nothing(table, button, given, taken):
    ana = table.ana
    card = await sheet_with(ana, "degree", SHEETS["degree"], "Add…")
    before = await table.stored()
    refused = await through(ana, card, button, **given)
    assert f"{taken} is on the sheet already" in refused.refusal
    assert await table.stored() == before
    assert "Other" in (await through(ana, refused, "Edit again", name="Other")).public


async def test_a_refused_form_keeps_what_was_picked(table):
    ana = table.ana
    card = await sheet_with(ana, "degree", SHEETS["degree"], "Add…")
    refused = await through(ana, card, "Weapon…", name="Bow", damage="lots", attacks="Will", skill="Cooking")
    assert list(as_opened(await ana.taps(refused, "Edit again")).values()) == [
        "Bow",
        "lots",
        "Will",
        "Cooking",
        "",
    ]


async def test_an_entry_is_changed_renamed_and_removed_in_its_place(table):
    ana = table.ana
    card = await sheet_with(
        ana, "degree", "skill Climbng +1 with Agility, skill Art 0, stat Ammo 6", "Change…"
    )
    await through(
        ana, await ana.picks(card, "Climbng"), "Edit…", name="Climbing", level="Expert", tested="Ask"
    )
    form = await ana.picks(await ana.picks(card, "Ammo"), "Pool")
    await fill(ana, form)
    assert await lines_of(ana, "Vex") == ["skill Climbing +6", "skill Art 0", "pool Ammo 6"]
    refused = await through(ana, await ana.picks(card, "Art"), "Edit…", name="climbing")
    assert "Climbing is on the sheet already" in refused.refusal
    assert "Art" in (await ana.taps(card, "Remove")).public
    assert await lines_of(ana, "Vex") == ["skill Climbing +6", "pool Ammo 6"]


@pytest.mark.on_postgresql_too
async def test_a_renamed_pool_keeps_what_it_has_lost(table):
    ana = table.ana
    card = await sheet_with(ana, "degree", "pool Amo 12", "Change…")
    await ana.does("/reserve damage attribute:Amo amount:9")
    renamed = await through(ana, await ana.picks(card, "Amo"), "Edit…", name="Ammo")
    assert "Ammo 3/12" in renamed.public
    assert "Ammo 3/12" in await ana("/sheet show")
    await table.gm.taps(renamed, "Undo")
    assert "Amo 3/12" in await ana("/sheet show")

    await table.gm.does("/campaign create name:Frost")
    await ana.does("/sheet use character:Vex")
    card = await ana.taps(await ana("/sheet show"), "Change…")
    refused = await through(ana, await ana.picks(card, "Amo"), "Edit…", name="Ammo")
    assert "another campaign" in refused.refusal


async def test_what_another_entry_uses_is_neither_renamed_nor_removed(table):
    ana = table.ana
    card = await ana.picks(await sheet_with(ana, "degree", SHEETS["degree"], "Change…"), "Cooking")
    await ana.cannot_tap(card, "Remove", "Gun uses")
    assert "Gun uses" in (await through(ana, card, "Edit…", name="Baking")).refusal


async def test_a_number_that_a_formula_uses_does_not_become_a_note(table):
    card = await sheet_with(table.ana, "flux", "Str 1, Strength 9, Attack = Str × 2", "Change…")
    form = await table.ana.picks(await table.ana.picks(card, "Str"), "Note")
    assert "Attack uses" in (await fill(table.ana, form)).refusal


async def test_a_number_made_a_quality_is_taken_for_neither_score_nor_modifier(table):
    ana = table.ana
    card = await ana.picks(await sheet_with(ana, "effort", "stat Wisdom 3", "Change…"), "Wisdom")
    assert as_opened(await ana.picks(card, "Quality")) == {"Name": "Wisdom", "Score": ""}


async def test_a_stale_form_undoes_no_later_change(table):
    ana = table.ana
    card = await ana.picks(await sheet_with(ana, "flux", "Attack 5, Defense 5", "Change…"), "Attack")
    first, second = await ana.taps(card, "Edit…"), await ana.taps(card, "Edit…")
    await table.gm.does("/sheet set character:Vex stats:Defense 9")
    await fill(ana, first, value="6")
    assert "changed or removed since" in (await fill(ana, second, value="7")).refusal
    assert await lines_of(ana, "Vex") == ["Attack 6", "Defense 9"]
    assert "Attack 6 · Defense 9" in card


async def test_remove_acts_once_even_after_an_undo(table):
    ana = table.ana
    card = await ana.picks(await sheet_with(ana, "flux", "Attack 5", "Change…"), "Attack")
    again = ana.tap_later(card, "Remove")
    await table.gm.taps(await ana.taps(card, "Remove"), "Undo")
    assert "has changed since" in (await table.deliver(again))[0].refusal


async def test_only_those_who_may_edit_get_the_buttons(table):
    ana, gm = table.ana, table.gm
    card = await sheet_with(ana, "flux", "Attack 5", "Add…")
    form = await ana.taps(card, "Stat…")
    assert "Add…" in (await ana("/play")).buttons
    assert "Add…" not in (await table.bo("/sheet show character:Vex")).buttons
    await gm.does("/campaign rules lock_sheets:true")
    for line in ("/play character:Vex", "/sheet show character:Vex"):
        assert "Change…" not in (await ana(line)).buttons
        assert "Change…" in (await gm(line)).buttons
    assert "locks" in (await fill(ana, form, name="Luck", value="9")).refusal


async def test_what_is_added_from_the_panel_is_a_tap_from_its_roll(table):
    ana = table.ana
    assert "Add…" in await ana.does("/sheet create name:Vex system:degree")
    card = await ana.taps(await ana("/play"), "Add…")
    card = await through(ana, card, "Skill…", name="Climbing", level="Average", tested="Agility")
    assert "Climbing" in (await ana.taps(card, "Play")).buttons


async def test_an_npcs_change_is_for_the_gm_alone(table):
    gm = table.gm
    await gm.does("/sheet create name:Wight system:flux npc:true")
    added = await through(gm, await gm.taps(await gm("/play"), "Add…"), "Stat…", name="Attack", value="77")
    assert "Undo" in added.buttons
    assert not added.public


async def test_the_largest_sheet_fits_and_every_entry_can_be_reached(table):
    ana = table.ana
    await ana.does("/sheet create name:Vex system:effort")
    count = limits.SHEET_ENTRIES // 5
    for pattern in (
        "{} (Skills) 2d4",
        "quality {} +1",
        "tool {} +1",
        "note {}: " + "*" * 60,
        "weapon {} 1d4",
    ):
        names = (f"{pattern[:1].strip('{')}{'*_' * 28}x{n}x" for n in range(count))
        await ana.does("/sheet set stats:" + "\n".join(map(pattern.format, names)))
    card = await ana.taps(await ana("/sheet show"), "Add…")
    check_limits(card.messages[0])
    assert "options" not in fields_of(await ana.taps(card, "Weapon…"))["Attacks with"]
    await ana.taps(card, "Change…")
    seen = set()
    for _ in range(9):
        check_limits(card.messages[0])
        [entries] = selects_of(card.messages[0]).values()
        seen |= entries.keys() - {"More…"}
        await ana.picks(card, "More…")
    assert len(seen) == limits.SHEET_ENTRIES

"""Panels that are out of date, and the largest ones."""

import json

import pytest

from bot import limits
from bot.play.panel.memory import ticket_from
from bot.records.panel import ATTACKS, ROLLS, PanelState
from bot.ui import controls
from bot.ui.panel.controls import Choose, Show
from bot.ui.text import length
from tests.fights import cast
from tests.harness.dice import LUCK
from tests.harness.reply import components_of, raw_text_of
from tests.harness.waiting import SILENT, late
from tests.panel.reading import chosen, options


async def test_without_a_sheet(table):
    assert (await table.ana.does("/play")).buttons == ["Make a character", "Refresh"]
    assert (await table.gm.does("/play")).buttons == ["Make an NPC", "Make a character", "Refresh"]


async def test_a_sheet_that_changed_went_to_another_or_is_gone(table):
    ana = table.ana
    await cast.seat(table, "degree")
    panel = await ana("/play")
    await ana.does("/sheet rename name:Vexa")
    await ana.does("/sheet set stats:Dexterity 5")
    assert "degree +5" in (await ana.taps(panel, "Dexterity", dice=LUCK[0])).title
    await ana.does("/sheet set stats:Grit 1")
    await ana.taps(panel, "Refresh")
    await ana.does("/sheet remove stat:Grit")
    await ana.cannot_tap(panel, "Grit", "no longer")
    assert "Grit" not in panel.buttons
    await ana.does("/sheet give player:@bo")
    await ana.cannot_tap(panel, "Strength", "someone else's")
    await table.bo.taps(await table.bo("/sheet delete character:Vexa"), "Delete")
    await ana.cannot_tap(panel, "Strength", "deleted")


async def test_a_gms_panel_outlives_its_npc(table):
    gm = table.gm
    panel = await gm.taps(await cast.start(table, "flux"), "Act")
    await gm.taps(await gm("/sheet delete character:Bandit 1"), "Delete")
    await gm.cannot_tap(panel, "Club", "deleted")
    assert chosen(panel)[0] == "Play Bandit 2"


async def test_a_panel_from_before_the_fight_attacks_nobody_unseen(table):
    await cast.seat(table, "degree")
    panel = await table.gm("/play character:Vex")
    await table.gm.taps(panel, "Weapons")
    await table.gm.cannot_tap(panel, "Pistol", "Choose a target")
    await table.gm.does("/fight start who:Bandit", dice=cast.INITIATIVE["degree"])
    await table.gm.cannot_tap(panel, "Pistol", "target was out of date")
    assert "Target: Bandit 1" in chosen(panel)


@pytest.mark.on_postgresql_too
async def test_a_panel_keeps_to_its_campaign(table):
    await cast.seat(table, "degree")
    panel = await table.ana("/play")
    await table.gm.does("/campaign create name:Elsewhere")
    assert "Ashfall" in (await table.ana.taps(panel, "Strength", dice=LUCK[0])).public


async def test_a_sheet_from_another_campaign_in_a_server_with_no_default_yet(table):
    await cast.seat(table, "degree")
    free = table.guild.create_text_channel("free")
    panel = await table.ana.does("/play", channel=free)
    await table.ana.picks(panel, "Modifier +1")
    assert "not in Ashfall" in (await table.ana.taps(panel, "Strength", dice=LUCK[0])).public


async def test_an_npc_and_a_player_of_one_name_are_told_apart(table):
    await table.ana.does("/sheet create name:Twin system:flux stats:Attack 10, Defense 10")
    await table.gm.does("/sheet create name:Twin system:flux stats:Attack 10, Defense 10 npc:true")
    panel = await table.ana("/play")
    await table.ana.picks(panel, "Target: Twin (NPC)")
    assert "View" in (await table.ana.taps(panel, "Attack", dice=(5, 5, 5))).buttons


async def test_two_characters_and_forget(table):
    ana = table.ana
    await cast.seat(table, "degree")
    await ana.does("/sheet create name:Cleo system:flux stats:Attack 9")
    panel = await ana.does("/play character:Vex")
    assert [label for label in options(panel) if label.startswith("Play")] == ["Play Vex", "Play Cleo"]
    await ana.picks(panel, "Play Cleo")
    assert "Attack" in (await ana("/play")).buttons

    await table.gm.picks(await table.gm("/play"), "Play Bandit 3")
    assert chosen(await table.gm("/play"))[0] == "Play Bandit 3"
    for person in (ana, table.gm):
        assert (await table.stored())["panels"]
        await person.taps(await person("/forget"), "Delete")
    assert not (await table.stored())["panels"]


async def test_a_long_sheet_pages_with_what_is_used_first(table):
    ana = table.ana
    stats = ", ".join(f"skill Art{n} +1 with Will" for n in range(limits.SHEET_ENTRIES))
    await ana.does(f"/sheet create name:Vex system:degree stats:{stats}")
    panel, seen = await ana("/play"), set()
    for page in [label for label in options(panel) if label.startswith("Page")]:
        await ana.picks(panel, page)
        seen |= set(panel.buttons)
    assert {f"Art{n}" for n in range(limits.SHEET_ENTRIES)} | {"Will"} <= seen
    await ana.picks(panel, "Page 9 ")
    for _ in range(2):  # it stays under the thumb
        await ana.taps(panel, "Art170", dice=LUCK[0])
    assert "Art170" in (await ana("/play")).buttons


async def test_a_long_menu_pages_and_keeps_its_choice(table):
    await table.ana.does("/sheet create name:Cleo system:flux stats:Attack 10")
    await table.gm.does("/sheet create name:Rat system:flux stats:Defense 10 count:50")
    panel = await table.ana("/play")
    for label in ("More…", "More…", "Target: Rat 50", "More…"):
        await table.ana.picks(panel, label)
    assert "Target: Rat 1 (if needed)" in options(panel)
    assert "Rat 50" in (await table.ana.taps(panel, "Attack", dice=(5, 5, 5))).public


def long_name(kind, number):
    """Of the most letters, each of which Discord may count twice."""
    return f"{kind}{number}".ljust(limits.NAME - 1, "𐐷") + "z"


LARGEST = {
    "flux": lambda n: ("powers", n),
    "degree": lambda n: ("skills", 1),
    "effort": lambda n: ("abilities", {"category": "Skills", "training": 6}),
}


@pytest.mark.parametrize("system", LARGEST)
async def test_the_largest_panel_is_within_discords_limits(table, system):
    gm, third = table.gm, (limits.SHEET_ENTRIES - 6) // 3
    section, value = LARGEST[system](1)
    sheet = {
        "system": system,
        section: {long_name("S", n): value for n in range(third)},
        "pools": {long_name("P", n): {"size": 10**9} for n in range(third)}
        | {name: {"size": 9} for name in ("Body", "Mind", "Spirit")},
        "weapons": {long_name("W", n): {"damage": "1d6"} for n in range(third)},
    }
    if system == "effort":
        sheet |= {"qualities": {long_name("Q", 0): 1}, "tools": {long_name("T", 0): 1}}
    condition = {"tags": 100, "counters": {long_name("C", n): 10**9 for n in range(limits.COUNTERS)}}
    own = {"name": long_name("N", 0), "owner": str(gm.id), "sheet": sheet, "condition": condition}
    file = {"format": "threefold-campaign", "version": 1, "name": "Old", "characters": [own]}
    preview = await gm.does("/campaign import", file=("campaign.json", json.dumps(file).encode()))
    if "Import" in preview.buttons:
        await gm.taps(preview, "Import")
    table.dice.free = True
    await gm.does(f"/sheet create name:{long_name('R', 0)[:60]} system:{system} count:50")
    await gm.does(f"/fight start who:{long_name('R', 0)[:60]}")
    ask = {"flux": "", "degree": "attribute:Will", "effort": "ability:Save tn:4"}[system]
    for _ in range(3):
        await gm.does(f"/{system} ask {ask} note:{'*' * limits.NOTE}".replace("  ", " "))

    panel = await gm.does(f"/play character:{long_name('N', 0)}")
    assert "more after these" in panel
    for other_screen in ("Stats", "Weapons"):
        check_limits(panel.messages[0])
        await gm.taps(panel, other_screen)
    for screen in ("Damage", "Heal", "Ask"):
        await gm.taps(panel, screen)
        check_limits(panel.messages[0])
        await gm.taps(panel, "Back")


def check_limits(message):
    components = components_of(message)
    ids = [each["custom_id"] for each in components if "custom_id" in each]
    assert len(components) <= 40
    assert length(raw_text_of(message)) <= 4_000
    assert len(set(ids)) == len(ids)
    assert all(len(each.get("options", ())) <= 25 for each in components)
    assert all(length(each.get("label", "")) <= 80 for each in components)


@pytest.mark.parametrize(
    ("screen", "choices"),
    [
        (ROLLS, "nn4.md-3.t{id}"),
        (ATTACKS, "q1234.k1234.b2mt.t{id}"),
        ("damage", "w{id}.p12345678"),
        ("ask", "a{id}.v1.Na1000000"),
    ],
)
def test_the_longest_ids_fit(screen, choices):
    largest = 2**63 - 1
    state = PanelState(largest, largest, screen, choices.format(id=largest), "12345678")
    state = state.showing(state.chosen, ticket_from(largest))
    for control in (Choose(*state, "t"), Show(*state)):
        custom_id = controls.custom_id(control.word, control.ids)
        assert len(custom_id) <= 100
        assert controls.read(custom_id) == control


async def test_a_friend_aimed_at_earlier_is_not_the_target_in_a_fight(table):
    await cast.seat(table, "flux")
    await table.ana.picks(await table.ana("/play"), "Target: Matt")
    assert "Target: Matt (if needed)" in chosen(await table.ana("/play"))
    await table.gm.does("/fight start who:Bandit", dice=cast.INITIATIVE["flux"])
    assert "Target: Bandit 1" in chosen(await table.ana("/play"))


async def test_a_hidden_npc_plays_in_private_and_is_nobodys_target(table):
    await cast.seat(table, "flux")
    await table.gm.does("/sheet hide character:Bandit 1")
    await table.gm.does("/fight start who:Bandit", dice=cast.INITIATIVE["flux"])
    assert "Target: Bandit 1" not in options(await table.ana("/play"))
    attack = await table.gm.taps(await table.gm("/play"), "Club", dice=(1, 1, 3, 3, 3))
    assert "Bandit 1 attacks Cleo" in attack.private
    assert not attack.public


async def test_a_slow_database_leaves_the_panel_private_and_its_roll_public(table):
    await cast.seat(table, "degree")
    panel = await late(table, table.ana("/play"))
    assert "Vex" in panel.private
    assert not panel.public
    rolled = await late(table, table.ana.taps(panel, "Strength", dice=LUCK[0]), SILENT)
    assert "Success" in rolled.public
    assert "Strength: Success" in panel.private

"""A player's panel and a GM's, in and out of a fight."""

import pytest

from tests.fights import cast
from tests.harness.dice import LUCK
from tests.panel.reading import chosen, options, panel_text


@pytest.mark.parametrize(
    ("system", "label", "line", "dice"),
    [
        ("flux", "Check", "/flux check", (5, 5, 3)),
        ("degree", "Strength", "/degree test attribute:Strength", LUCK[0]),
        ("effort", "Swordplay", "/effort roll tn:4 ability:Swordplay", (5, 5, 1)),
        ("effort", "Save", "/effort save tn:4", (4, 4, 1)),
        ("effort", "Untrained", "/effort roll tn:4 category:Skills", (1, 1, 1)),
    ],
)
async def test_one_tap_rolls_in_public_as_the_command_does(table, system, label, line, dice):
    await cast.seat(table, system)
    panel = await table.ana.does("/play")
    assert not panel.public
    assert panel.messages[0].flags.components_v2
    tapped, typed = await table.ana.taps(panel, label, dice=dice), await table.ana.does(line, dice=dice)
    assert tapped.public.rpartition("#")[0] == typed.public.rpartition("#")[0] != ""
    assert typed.title in panel_text(panel)


async def test_a_choice_is_kept_for_the_next_panel_and_an_old_panel_does_what_it_shows(table):
    ana = table.ana
    await cast.seat(table, "degree")
    old, new = await ana("/play"), await ana("/play")
    await ana.picks(new, "Modifier +2")
    await table.restart()
    assert chosen(await ana("/play")) == ["Modifier +2"]
    assert chosen(await table.bo("/play")) == ["No modifier"]
    assert "degree +5" in (await ana.taps(new, "Strength", dice=LUCK[0])).title
    assert "degree +3" in (await ana.taps(old, "Strength", dice=LUCK[0])).title


async def test_a_skill_asks_for_its_attribute_unless_the_sheet_names_one(table):
    ana = table.ana
    await ana.does(
        "/sheet create name:Vex system:degree stats:Will 2, skill Lore +1, skill Grit +3 with Will"
    )
    panel = await ana("/play")
    assert "degree +5" in (await ana.taps(panel, "Grit", dice=LUCK[0])).title
    assert "Lore with which attribute?" in await ana.taps(panel, "Lore…")
    assert "degree +3" in (await ana.taps(panel, "Will", dice=LUCK[0])).title
    assert "Grit" in panel.buttons


async def test_an_attribute_that_the_sheet_leaves_out_is_on_the_second_page_until_used(table):
    await cast.seat(table, "degree")
    panel = await table.ana("/play")
    assert "Charisma" not in panel.buttons
    await table.ana.taps(panel, "More…")
    await table.ana.taps(panel, "Charisma", dice=LUCK[0])
    assert {"Charisma", "Strength"} <= set(panel.buttons)


async def test_a_flux_stat_needs_a_target_or_a_number(table):
    ana = table.ana
    await cast.seat(table, "flux")
    panel = await ana("/play")
    await ana.cannot_tap(panel, "Attack", "Choose a target")
    await ana.picks(panel, "Target: Bandit 2")
    await ana.picks(panel, "+1 die")
    assert "Bandit 2" in (await ana.taps(panel, "Attack", dice=(5, 5, 3, 3))).public
    await ana.picks(panel, "Against 10 to 24")
    await ana.picks(panel, "−2 successes")
    rolled = await ana.taps(panel, "Attack", dice=(5, 5, 5))
    assert rolled.title == "Success · net +1"
    assert "Bandit" not in rolled.public


async def test_boosts_show_their_chance_and_nothing_is_spent_unasked(table):
    ana = table.ana
    await cast.seat(table, "effort")
    await ana.does("/effort tag count:1")
    panel = await ana("/play")
    await ana.picks(panel, "Target number 6")
    assert "No boost · 31.6% Swordplay" in options(panel)  # three d8 at 3/8 each
    assert "Boost 1 from Mind · 50.0% Swordplay" in options(panel)
    assert "Talent d8" in await ana.taps(panel, "Swordplay", dice=(8, 8, 8))
    await ana.picks(panel, "Boost 2 from Mind")
    assert "Talent d12" in await ana.taps(panel, "Swordplay", dice=(12, 12, 12))
    assert "Mind 1/3" in panel_text(panel)
    assert chosen(panel)[-1].startswith("No boost")
    await ana.picks(panel, "Supernal tag")
    assert "Talent d20" in await ana.taps(panel, "Swordplay", dice=(20, 8, 8))
    assert not any("tag" in label for label in options(panel))


async def test_spending_from_a_pool(table):
    await cast.seat(table, "flux")
    panel = await table.cy("/play")
    assert "Spend how much Ammo?" in await table.cy.taps(panel, "Spend")
    assert "13" not in panel.buttons
    assert "Nia loses Ammo\nAmmo 9/12" in (await table.cy.taps(panel, "3")).public
    assert "▰▰▰▰▰▰▰▰▱▱ Ammo 9/12" in panel_text(panel)
    await table.cy.taps(panel, "Spend")
    await table.cy.picks(panel, "HP")
    assert (await table.cy.taps(panel, "3")).title == "Nia takes damage"


async def test_act_aims_at_a_foe_and_moves_on_when_it_falls(table):
    ana = table.ana
    tracker = await cast.start(table, "flux")
    panel = await ana.taps(tracker, "Act")
    assert "Round 1 · Cleo's turn" in panel.private
    await ana.picks(panel, "Target: Bandit 3")
    assert "Cleo attacks Bandit 3" in (await ana.taps(panel, "Longsword", dice=(5, 3, 3, 4))).public
    assert "Target: Bandit 3 · hurt" in chosen(panel)
    assert "Has used 1 action this round" in panel_text(panel)

    await table.gm.does("/reserve damage attribute:HP amount:99 character:Bandit 3")
    await ana.cannot_tap(panel, "Longsword", "target")
    assert "Target: Bandit 1" in chosen(panel)
    assert "Cleo attacks Bandit 1" in (await ana.taps(panel, "Longsword", dice=(5, 3, 3, 4))).public


async def test_ending_a_turn_hands_act_to_the_next_player(table):
    tracker = await cast.start(table, "degree")
    early = await table.bo.taps(tracker, "Act")
    assert "End turn" not in early.buttons
    panel, other = await table.ana.taps(tracker, "Act"), await table.ana("/play")
    ended = await table.ana.taps(panel, "End turn")
    assert ended.title == "Round 1 · Oru's turn"
    assert "End turn" not in panel.buttons
    await table.ana.cannot_tap(other, "End turn", "moved on")
    assert "End turn" in (await table.bo.taps(ended, "Act")).buttons
    assert "End turn" in (await table.bo.taps(early, "Refresh")).buttons


async def test_the_gms_panel_follows_the_npcs_turns(table):
    gm = table.gm
    tracker = await cast.start(table, "degree")
    panel = await gm.taps(tracker, "Act")
    for playing in ("Bandit 1", "Bandit 1", "Bandit 1", "Bandit 2"):
        await gm.taps(panel, "Next turn")
        assert chosen(panel)[0] == f"Play {playing}"
    await gm.picks(panel, "Target: Kit")
    attack = await gm.taps(panel, "Club")
    assert "Bandit 2 attacks Kit" in attack.public
    assert len(attack.messages) == 2
    assert "Waiting" not in panel_text(panel)
    await gm.picks(panel, "Play Bandit 4")
    assert "Target: Vex" in chosen(panel)


async def test_the_gm_damages_heals_asks_and_passes_time(table):
    gm = table.gm
    await cast.seat(table, "degree")
    panel = await gm("/play")
    await gm.taps(panel, "Damage")
    await gm.picks(panel, "Oru")
    assert "Oru's Endurance" in panel_text(panel)
    await gm.picks(panel, "Agility")
    assert "Agility +1 (max +1) · reserve 6/10" in (await gm.taps(panel, "4")).public
    assert "Oru's Agility" in await gm.taps(panel, "Heal")
    assert "reserve 10/10" in (await gm.taps(panel, "All")).public
    assert "nothing to heal" in await gm.taps(panel, "Heal")
    await gm.taps(panel, "Back")

    await gm.taps(panel, "Ask")
    for label in ("Ask Kit", "Hide the", "Modifier −2"):
        await gm.picks(panel, label)
    asked = await gm.taps(panel, "Will")
    assert "0 of 1 rolled" in asked.public
    assert "−2" in asked.private
    assert "−2" not in asked.public
    assert "Turn" in (await gm.taps(panel, "Next turn")).title


@pytest.mark.parametrize(
    ("system", "choice", "label", "words"),
    [("flux", "Against 25", "Attack", "25"), ("effort", "Target number 8", "Sneak", "(Skills) against 8")],
)
async def test_a_gm_without_npcs_asks_in_each_game(table, system, choice, label, words):
    name, stats = list(cast.SHEETS[system].items())[2]
    await table.ana.does(f"/sheet create name:{name} system:{system} stats:{stats}")
    panel = await table.gm.does("/play")
    await table.gm.taps(panel, "Ask")
    await table.gm.picks(panel, choice)
    assert words in (await table.gm.taps(panel, label)).public


async def test_a_saved_roll_is_a_button(table):
    await cast.seat(table, "degree")
    await table.ana.does("/saved add name:Strength dice:d6+Strength")
    await table.gm.does("/saved add name:Loot dice:d100 shared:true")
    panel = await table.ana("/play")
    assert (await table.ana.taps(panel, "Strength (saved)", dice=(2,))).title == "Total 5"
    await table.gm.does("/saved remove name:Loot")
    await table.ana.cannot_tap(panel, "Loot", "no longer")
    assert "Loot" not in panel.buttons

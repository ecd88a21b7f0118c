"""Make a character."""

import pytest

from bot.play import servers
from tests.commands.test_forms import in_the_box
from tests.harness.dice import LUCK
from tests.making.filling import as_opened, begin, fill, lines_of, through
from tests.operations.test_faults import execute

LUCKS = (3, -1, 0, 10, -10, 2, 1, 1, -4, 5, 0, -2)
DICE = [face for luck in LUCKS for face in LUCK[luck]]


async def test_flux_works_out_its_formulas_and_fights(table):
    ana, gm = table.ana, table.gm
    walk = await through(
        ana, await begin(ana, "Flux"), "Name and stats…", name="Cleo", vitality="4, 10, 8", agility="6/7/5"
    )
    assert "Attack 31" in walk
    assert "HP 70" in walk
    walk = await through(ana, walk, "Add weapon…", usual="Greatsword")
    walk = await through(ana, walk, "Add weapon…", usual="Bow", name="Elm Bow", attacks="Agility")
    assert (await table.stored())["sheets"] == []
    assert not walk.public

    saved = await ana.taps(walk, "Save")
    assert "weapon Greatsword 2d6\nweapon Elm Bow 1d6 with Agility" in saved.public
    assert "Undo" in saved.buttons
    table.dice.free = True
    assert "Cleo" in (await ana.taps(saved, "Check")).public

    npc = await through(gm, await begin(gm, "Flux", "Make an NPC"), "Name and stats…", name="Wolf")
    assert not (await gm.taps(npc, "Save")).public
    await gm.does("/fight start who:Wolf")
    assert "Hit" in await gm.does("/flux attack target:Wolf character:Cleo weapon:Great bonus:20 force:true")


async def test_degree_picks_levels_and_attributes(table):
    ana = table.ana
    walk = await through(
        ana, await begin(ana, "Degree"), "Name and attributes…", name="Vex", dexterity="+2 −1 0"
    )
    walk = await through(ana, walk, "Add skill…", name="Firearms", level="Professional", tested="Dexterity")
    walk = await through(ana, walk, "Add weapon…", name="Knife", damage="1d4")
    walk = await through(
        ana, walk, "Add weapon…", name="Pistol", damage="2d6+2", attacks="Dexterity", skill="Firearms"
    )
    saved = await ana.taps(walk, "Save")
    lines = await lines_of(ana, "Vex")
    assert lines[2:5] == ["Agility 0", "Dexterity +2", "Speed -1"]
    assert lines[12:] == [
        "skill Firearms +4 with Dexterity",
        "weapon Knife 1d4 with Agility",
        "weapon Pistol 2d6+2 with Dexterity and Firearms",
    ]
    assert "degree +6" in (await ana.taps(saved, "Firearms", dice=LUCK[0])).public


async def test_effort_sums_its_pools_and_its_npc_can_fight(table):
    ana, gm = table.ana, table.gm
    walk = await through(ana, await begin(ana, "Effort"), "Name and qualities…", name="Ivy", body="1 10 4")
    assert "Strength 1 (−1) · Agility 10 (+2)\nEndurance 4 (+1)" in walk
    walk = await through(ana, walk, "Talent dice…", martial="d12")
    walk = await through(
        ana, walk, "Add ability…", name="Knives", category="Martial", training="Journeyman", quality="Agility"
    )
    walk = await through(ana, walk, "Add weapon…", name="Stiletto", damage="1d6")
    await ana.taps(walk, "Save")
    assert set(await lines_of(ana, "Ivy")) >= {
        "talent Martial d12",
        "Knives (Martial) 2d8 with Agility",
        "quality Agility +2",
        "pool Body 15",
        "pool Mind 9",
        "weapon Stiletto 1d6 with Knives costs 1 Momentum",
    }

    npc = await through(
        gm, await begin(gm, "Effort", "Make an NPC"), "Name and numbers…", name="Thug", body="7 1"
    )
    await gm.taps(await through(gm, npc, "Add weapon…", name="Club", damage="1d6"), "Save")
    started = await gm.does("/fight start who:Thug")
    await ana.taps(started, "Roll", dice=(8, 8, 8))
    assert "Hit" in await ana.does("/effort attack target:Thug", dice=(8, 8, 8, 3))
    assert "Body 5/7" in await gm.does("/sheet show character:Thug")
    table.dice.free = True
    await gm.does("/effort attack target:Ivy character:Thug force:true")


async def test_a_weapon_that_could_not_attack_is_pointed_out(table):
    ana = table.ana
    walk = await through(ana, await begin(ana, "Effort"), "Name and qualities…", name="Ivy")
    walk = await through(ana, walk, "Add weapon…", name="Axe", damage="1d8")
    assert "Axe can't attack until" in walk
    walk = await through(ana, walk, "Add ability…", name="Chopping", training="Novice")
    changing = await ana.picks(await ana.taps(walk, "Change…"), "Axe")
    walk = await through(ana, changing, "Edit…", attacks="Chopping")
    assert "Axe 1d8 with Chopping" in walk
    assert "can't attack" not in walk


@pytest.mark.parametrize(
    ("game", "button", "box", "typed", "why"),
    [
        ("Degree", "Name and attributes…", "strength", "3 1", "one number each for Strength, Endurance"),
        ("Degree", "Name and attributes…", "strength", "3 1 11", "Agility must be from −10 to +10"),
        ("Degree", "Buy…", "strength", "6 -3 -3", "Strength must be from −5 to +5"),
        ("Effort", "Name and qualities…", "mind", "+2 3 3", "looks like a modifier"),
        ("Flux", "Name and stats…", "wisdom", "1,500 5", "one number each"),
        ("Flux", "Name and stats…", "wisdom", "5 @everyone 5", "Control needs a whole number"),
    ],
)
async def test_refused_scores_come_back_in_their_form(table, game, button, box, typed, why):
    ana = table.ana
    form = await ana.taps(await begin(ana, game), button)
    before = await table.stored()
    refused = await fill(ana, form, name="Vex: *the* Bold", **{box: typed})
    assert why in refused.refusal
    assert await table.stored() == before

    await table.restart()
    again = await ana.taps(refused, "Edit again")
    assert set(as_opened(again).values()) == {"Vex: *the* Bold", typed, ""}
    assert "Save" in (await fill(ana, again, **{box: "0 0 0"})).buttons


async def test_a_form_comes_back_after_a_database_fault(table, errors):
    ana = table.ana
    form = await ana.taps(await begin(ana, "Flux"), "Name and stats…")
    await execute(table, "ALTER TABLE drafts RENAME TO mislaid")
    refused = await fill(ana, form, name="Cleo", wisdom="7 8 9")
    await execute(table, "ALTER TABLE mislaid RENAME TO drafts")
    errors.clear()
    assert "Control 8" in await through(ana, refused, "Edit again")


@pytest.mark.on_postgresql_too
async def test_attributes_are_rolled_once_and_in_public(table):
    ana = table.ana
    opening = await begin(ana, "Degree")
    forms = [await ana.taps(opening, "Roll…") for _ in range(2)]
    rolled = await fill(ana, forms[0], name="Vex", dice=DICE)
    assert "for a character's sheet" in rolled.public
    assert "Again" not in rolled.buttons
    assert "for a character's sheet" in await table.bo("/log")
    shown = "Strength +3 · Endurance −1\nAgility 0 · Dexterity +10\nSpeed −10 · Appearance +2"
    assert shown in rolled.private

    # Any further die would fail the test, since none is scripted.
    assert shown in await fill(ana, forms[1], name="Vex")
    await table.restart()
    resumed = await begin(ana)
    assert "Rolled in #1" in resumed
    typed_over = await through(ana, resumed, "Name and attributes…", strength="9 9 9")
    assert "Rolled in" not in typed_over
    anew = typed_over
    for button in ("Start over", "Back", "Start over", "Throw away", "Flux", "Degree"):
        anew = await ana.taps(anew, button)
    again = await through(ana, anew, "Roll…", name="Nova")
    assert shown in again
    assert not again.public
    assert "Rolled in #1" in await through(ana, again, "Name and attributes…", name="Oru")


async def test_a_name_that_is_taken_rolls_nothing(table):
    await table.bo.does("/sheet create name:Vex system:degree")
    refused = await through(table.ana, await begin(table.ana, "Degree"), "Roll…", name="vex")
    assert "already a sheet" in refused.refusal


async def test_an_npc_is_rolled_and_saved_out_of_sight(table):
    gm = table.gm
    walk = await through(gm, await begin(gm, "Degree", "Make an NPC"), "Roll…", name="Lurker", dice=DICE)
    saved = await gm.taps(walk, "Save hidden")
    assert "hidden NPC" in saved
    assert not table.channel.history(viewer=table.ana.member)
    assert "attributes" not in await table.ana("/log")


async def test_bought_attributes_must_balance(table):
    ana = table.ana
    even = await through(ana, await begin(ana, "Degree"), "Buy…", name="Vex", strength="2 0 -2")
    assert "Balance: even" in even
    old_save = ana.tap_later(even, "Save")
    walk = await through(ana, even, "Buy…", dexterity="5 -2 0")
    assert "3 points over" in walk
    assert "Save" not in walk.buttons
    [refused] = await table.deliver(old_save)
    assert "cost more" in refused.refusal
    walk = await through(ana, walk, "Buy…", intelligence="-4 0 0")
    assert "1 point to spend" in walk
    assert "Dexterity +5" in (await ana.taps(walk, "Save")).public


async def test_save_acts_once_even_after_an_undo(table):
    ana = table.ana
    walk = await through(ana, await begin(ana, "Flux"), "Name and stats…", name="Cleo")
    second, third = ana.tap_later(walk, "Save"), ana.tap_later(walk, "Save")
    saved = await ana.taps(walk, "Save")
    assert "out of date" in (await table.deliver(second))[0].refusal
    await table.gm.taps(saved, "Undo")
    assert "out of date" in (await table.deliver(third))[0].refusal


async def test_a_name_taken_meanwhile_keeps_the_walk(table):
    ana = table.ana
    walk = await through(ana, await begin(ana, "Flux"), "Name and stats…", name="Cleo", wisdom="9 9 9")
    await table.bo.does("/sheet create name:Cleo system:flux")
    await ana.cannot_tap(walk, "Save", "already a sheet")
    await ana.taps(await through(ana, walk, "Name and stats…", name="Nia"), "Save")
    assert "Wisdom 9" in in_the_box(await ana("/sheet edit"))


async def test_a_form_of_the_game_before_sets_nothing(table):
    ana = table.ana
    walk = await begin(ana, "Flux")
    form = await ana.taps(walk, "Name and stats…")
    await ana.taps(walk, "Degree")
    assert "out of date" in (await fill(ana, form, name="Cleo", wisdom="9 9 9")).refusal


async def test_the_campaigns_game_is_the_default(table):
    assert "Which game" in await begin(table.ana)
    await table.gm.does("/campaign rules game:effort")
    for player in (table.ana, table.bo):
        assert {"✓ Effort", "Flux", "Name and qualities…"} <= set((await begin(player)).buttons)


async def test_a_former_gm_does_not_resume_an_npc(table):
    await table.gm.does("/campaign create name:Ashfall")
    await table.gm.does("/campaign gm member:@ana")
    walk = await through(
        table.ana, await begin(table.ana, "Flux", "Make an NPC"), "Name and stats…", name="Wolf"
    )
    await table.gm.does("/campaign gm member:@ana remove:true")
    await table.ana.cannot_tap(walk, "Save", "Only a GM")
    assert "Wolf" not in await begin(table.ana)


@pytest.mark.on_postgresql_too
async def test_a_walk_is_kept_for_thirty_days_and_forget_erases_it(table):
    async def names_after(days):
        def expire(session):
            [at] = {row.at for row in session.query(servers.DraftRow)}
            servers.expire_drafts(session, at + days * servers.DAY)

        await table.bot.services.database.write(0, expire)
        return str(await table.stored())

    for player, name in ((table.ana, "Quillon"), (table.bo, "Yarrow")):
        await through(player, await begin(player, "Flux"), "Name and stats…", name=name)
    await table.bo.taps(await table.bo("/forget"), "Delete")
    kept = await names_after(29)
    assert "Quillon" in kept
    assert "Yarrow" not in kept
    assert "Quillon" not in await names_after(30)


async def test_a_gms_npc_shares_neither_the_card_nor_the_dice_of_their_own_character(table):
    gm = table.gm
    await through(gm, await begin(gm, "Degree"), "Roll…", name="Mine", dice=DICE)
    npc = await through(gm, await begin(gm, "Degree", "Make an NPC"), "Roll…", name="Lurker", dice=DICE[::-1])
    assert "Mine" not in npc
    assert "Mine" in await gm.taps(await gm("/play"), "Make a character")

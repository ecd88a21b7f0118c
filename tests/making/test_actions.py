"""Actions and the clauses of weapons, by Add… and Change…."""

import pytest

from bot.parsing.forms.actions import BLANKS, PARTS, examples_for
from bot.rules.sheets import BLANK
from tests.making.filling import as_opened, begin, fields_of, fill, lines_of, through
from tests.making.test_entries import sheet_with
from tests.panel.test_edges import check_limits

SHEETS = {
    "flux": "Wisdom 5, Mental Attack 20, MP 30, Costs 1",
    "degree": "skill Medicine +2, pool Shells 6, weapon Gun 2d6 costs 1 Shells",
    "effort": "Prayer (Source) 2d6, Spirit 9, Mind 9, Momentum 3 each turn",
}


async def offers(person, system, stats):
    return await person.taps(await sheet_with(person, system, stats, "Add…"), "Action…")


@pytest.mark.parametrize(
    ("system", "name", "clauses"),
    [
        ("flux", "Fireball", "with Mental Attack against Mental Defense costs 8 MP deals 2d6 targets 3"),
        ("flux", "Mend", "costs 4 MP heals d8 + Wisdom"),
        ("flux", "Slow", "with Mental Attack against Mental Defense costs 3 MP gives Slowed"),
        ("degree", "First Aid", "with Intelligence and Medicine stabilizes"),
        ("degree", "Grenade", "with Dexterity costs 1 Grenades deals 3d6 targets 4"),
        ("degree", "Reload", "refills Shells"),
        ("effort", "Bless", "with Prayer against 6 costs 1 Spirit gives Blessed +1 for 2 rounds targets 2"),
        ("effort", "Bolt", "with Prayer costs 1 Momentum and 1 Mind deals 1d8"),
        ("effort", "Heal", "with Prayer against 6 costs 1 Spirit heals 1d6"),
    ],
)
async def test_an_example_is_added_with_nothing_typed_and_undone(table, system, name, clauses):
    ana = table.ana
    card = await offers(ana, system, SHEETS[system])
    check_limits(card.messages[0])
    before = await lines_of(ana, "Vex")
    added = await through(ana, card, f"{name}…")
    assert await lines_of(ana, "Vex") == [*before, f"action {name} {clauses}"]
    assert "Statuses…" in card.buttons
    await table.gm.taps(added, "Undo")
    assert await lines_of(ana, "Vex") == before


@pytest.mark.parametrize("system", BLANK)
async def test_every_example_suits_an_empty_sheet(table, system):
    ana = table.ana
    await ana.does(f"/sheet create name:Vex system:{system} stats:note Job: none")
    for example in examples_for(BLANK[system]).values():
        card = await ana.taps(await ana.taps(await ana("/sheet show"), "Add…"), "Action…")
        await through(ana, card, f"{example.name}…")
    assert sum(line.startswith("action ") for line in await lines_of(ana, "Vex")) == 3


async def test_every_clause_is_reached_without_the_grammar(table):
    ana = table.ana
    card = await offers(ana, "degree", SHEETS["degree"])
    assert all(f"{label}…" in card.buttons for label in BLANKS.values())
    await through(ana, card, "Healing…", name="Rite against Pain", healing="1d4", bleeding="Yes")
    await through(ana, card, "Roll and cost…", tested="Will", skill="Medicine", against="end", most="2")
    await through(ana, card, "Roll and cost…", cost="1 shells, 2 Str")
    await through(ana, card, "Damage or healing…", which="Will", refills="Shells")
    await through(
        ana, card, "Statuses…", gives="Mark for Death", modifier="-1", rounds="3", also="Calm", removes="A, B"
    )
    assert (await lines_of(ana, "Vex"))[-1] == (
        'action "Rite against Pain" with Will and Medicine against Endurance costs 1 Shells and 2 Strength '
        'heals 1d4 to Will stabilizes refills Shells removes A and B gives "Mark for Death" -1 for 3 rounds '
        "and Calm targets 2"
    )


@pytest.mark.parametrize("start", ["weapon Zap 1d6 + Costs to MP", "action Zap heals 1d6 + Costs to MP"])
async def test_no_form_drops_a_clause(table, start):
    ana = table.ana
    clauses = (
        'with Costs against "Hit and Run" costs 1 "Wisdom" stabilizes refills MP removes Prone targets 2'
    )
    stats = f'{SHEETS["flux"]}, {start} {clauses} gives "Mark for Death" +1 and Weak for 2 rounds'
    card = await ana.picks(await sheet_with(ana, "flux", stats, "Change…"), "Zap")
    check_limits(card.messages[0])
    for label in ("Edit", *PARTS.values()):
        form = await ana.taps(card, f"{label}…")
        assert len(fields_of(form)) <= 5
        assert "already says that" in await fill(ana, form), label


async def test_a_weapon_is_given_a_cost_and_becomes_an_action_with_it(table):
    ana = table.ana
    card = await sheet_with(ana, "degree", "pool Ammo 6, weapon Gun 2d6 targets 2", "Change…")
    await through(ana, await ana.picks(card, "Gun"), "Edit…", cost="1 ammo")
    assert (await lines_of(ana, "Vex"))[-1] == "weapon Gun 2d6 costs 1 Ammo targets 2"
    await fill(ana, await ana.picks(await ana.picks(card, "Gun"), "Action"))
    assert (await lines_of(ana, "Vex"))[-1] == "action Gun costs 1 Ammo deals 2d6 targets 2"
    await fill(ana, await ana.picks(card, "Weapon"))
    assert (await lines_of(ana, "Vex"))[-1] == "weapon Gun 2d6 costs 1 Ammo targets 2"


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"cost": "Shells"}, "This works: costs 8 MP"),
        ({"cost": "1 Shels"}, "close to Shells"),
        ({"cost": "1 Shells targets 9"}, "more than that box is for"),
        ({"most": "26"}, "from 1 to 25"),
        ({"name": "gun"}, "is a weapon already"),
    ],
)
async def test_a_refused_form_comes_back_as_it_was_filled(table, given, why):
    ana = table.ana
    form = await ana.taps(await offers(ana, "degree", SHEETS["degree"]), "Grenade…")
    before = await table.stored()
    refused = await fill(ana, form, **given)
    assert why in refused.refusal
    assert await table.stored() == before
    assert {*given.values(), "3d6"} <= set(as_opened(await ana.taps(refused, "Edit again")).values())


async def test_a_walk_takes_an_action_and_an_effort_weapon_costs_momentum(table):
    ana = table.ana
    walk = await through(ana, await begin(ana, "Effort"), "Name and qualities…", name="Ivy")
    walk = await through(ana, walk, "Add weapon…", name="Sabre", damage="1d8")
    card = await through(ana, await ana.taps(await ana.taps(walk, "Add other…"), "Action…"), "Heal…")
    await ana.taps(await ana.taps(card, "Back"), "Save")
    assert (await lines_of(ana, "Ivy"))[-2:] == [
        "weapon Sabre 1d8 costs 1 Momentum",
        "action Heal costs 1 Spirit heals 1d6",
    ]

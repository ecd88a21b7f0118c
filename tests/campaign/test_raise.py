import pytest

SHEETS = {
    "flux": "Strength 6, Attack = Strength × 3, HP 40 recovers 2, SP = Strength × 2, "
    "weapon Axe 1d8 + Strength, note Age: 30",
    "degree": "Strength +3, Agility -2, Will +10, skill Climbing +1 with Agility, pool Ammo 12, "
    "weapon Fist 2",
    "effort": "talent Martial d12, quality Agility +2, tool Picks +1, Lockpicking (Skills) 2d8 with Agility, "
    "Momentum 3 each turn",
}


async def seat(table, system):
    await table.ana.does(f"/sheet create name:Ada system:{system} stats:{SHEETS[system]}")
    await table.gm.does("/counter name:XP amount:25 who:Ada")


@pytest.mark.parametrize(
    ("system", "options", "line"),
    [
        ("flux", "stat:Strength", "Strength 7"),
        ("flux", "stat:str by:-8", "Strength -2"),
        ("flux", "stat:Attack by:2", "Attack = Strength × 3 + 2"),
        ("flux", "stat:HP by:5", "pool HP 45 recovers 2"),
        ("flux", "stat:Axe by:2", "weapon Axe d12 + Strength"),
        ("degree", "stat:Agility", "Agility -1"),
        ("degree", "stat:Agility by:3", "Agility +1"),
        ("degree", "stat:Charisma", "Charisma +1"),
        ("degree", "stat:climb", "skill Climbing +2 with Agility"),
        ("degree", "stat:Ammo by:-2", "pool Ammo 10"),
        ("degree", "stat:Fist", "weapon Fist 3"),
        ("effort", "stat:Lockpicking", "Lockpicking (Skills) 2d10 with Agility"),
        ("effort", "stat:Skills by:2", "talent Skills d12"),
        ("effort", "stat:talent Martial by:-4", "talent Martial d4"),
        ("effort", "stat:Agility", "quality Agility +3"),
        ("effort", "stat:Momentum", "pool Momentum 4 each turn"),
    ],
)
async def test_each_kind_of_entry(table, system, options, line):
    await seat(table, system)
    await table.ana.does(f"/sheet raise {options}")
    assert line in (await table.ana("/sheet show")).text.splitlines()


async def test_a_formula_keeps_one_number_at_its_end(table):
    await seat(table, "flux")
    for by, formula in ((1, " + 1"), (2, " + 3"), (-5, " - 2"), (2, "")):
        await table.ana.does(f"/sheet raise stat:Attack by:{by}")
        assert f"Attack = Strength × 3{formula}\n" in await table.ana("/sheet show")


@pytest.mark.parametrize("price", ["10 XP", "10xp", "XP 10", "xp: 10"])
async def test_the_price_and_the_raise_are_one_entry_with_one_undo(table, price):
    await seat(table, "degree")
    before = (await table.ana("/sheet show")).text
    raised = await table.ana.does(f"/sheet raise stat:Strength pay:{price}")
    assert "Strength +4 (was 3)" in raised.public
    assert "XP 15 (−10)" in raised.public
    await table.gm.taps(raised, "Undo")
    assert (await table.ana("/sheet show")).text == before


async def test_a_hurt_attribute_keeps_its_loss(table):
    await seat(table, "degree")
    await table.ana.does("/reserve damage attribute:Strength amount:14")
    await table.ana.does("/sheet raise stat:Strength")
    assert "Strength +3 (max +4) · reserve 6/10" in await table.ana("/sheet show")


@pytest.mark.parametrize(
    ("system", "options", "cause"),
    [
        ("degree", "stat:Strength pay:26 XP", "only 25 XP"),
        ("degree", "stat:Strength pay:10 XO", "no “XO” to pay with"),
        ("degree", "stat:Strength pay:10", "such as 10 XP"),
        ("degree", "stat:Strength pay:-10 XP", "such as 10 XP"),
        ("degree", "stat:Strength pay:0 XP", "from 1"),
        ("degree", "stat:Strength pay:1 Ammo", "is no counter"),
        ("degree", "stat:Will pay:10 XP", "Will is +10, and can't go that far"),
        ("degree", "stat:Ammo by:-13", "under 0"),
        ("degree", "stat:Strenght", "Strength"),
        ("degree", "stat:Strength by:0", "changes nothing"),
        ("flux", "stat:SP by:-500", "under 0"),
        ("flux", "stat:Age", "Add…"),
        ("flux", "stat:Axe by:3", "d4, d6, d8, d10, d12"),
        ("effort", "stat:Martial pay:10 XP", "has a d12, and can't go that far"),
    ],
)
async def test_a_refusal_names_its_cause_and_takes_nothing(table, system, options, cause):
    await seat(table, system)
    await table.ana.is_refused(f"/sheet raise {options}", cause)


async def test_the_stat_and_the_price_complete(table):
    await seat(table, "degree")
    assert await table.ana.is_offered("/sheet raise", "stat", "cli") == {
        "skill Climbing": "skill Climbing +1 with Agility"
    }
    assert await table.ana.is_offered("/sheet raise", "pay", "12") == {"12 XP": "12 XP (of 25)"}

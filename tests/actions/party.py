"""The fighters of `tests.fights.cast`, with actions. Ana's character casts, and Bo's heals."""

from tests.fights import cast

ADDED = {
    "flux": {
        "Cleo": "Mental Attack 14, MP 20, "
        "action Fireball with Mental Attack against Mental Defense costs 8 MP deals 2d6 targets 3, "
        "action Slow with Mental Attack against Mental Defense costs 3 MP gives Slowed targets 2",
        "Matt": "CAS 9, Wisdom 3, MP 12, Mental Defense 12, Willpower 5, Control 2, "
        "action Mend costs 4 MP heals 1d8 + Wisdom targets 2",
        "Bandit": "Mental Defense 10, MP 9",
    },
    "degree": {
        "Vex": "pool Ammo 2, weapon Pistol 2d6+2 with Dexterity and Firearms costs 1 Ammo, "
        "action Reload refills Ammo, action Grenade with Dexterity costs 1 Grenades deals 3d6 targets 4",
        "Oru": "skill Medicine +4, action First Aid with Intelligence and Medicine stabilizes targets 2, "
        "action Patch heals 1d6",
        "Bandit": "pool Shells 3, action Shrapnel costs 1 Shells deals 2d6 targets 4",
    },
    "effort": {
        "Ivy": "Fire (Anima) 2d8, action Flare with Fire costs 1 Mind deals 1d6 targets 3",
        "Rook": "Prayer (Source) 2d6, Spirit 3, Luck 1, action Mend with Prayer costs 1 Spirit heals 1d6, "
        "action Bless with Prayer against 6 costs 1 Spirit gives Blessed +1 for 2 rounds targets 2",
        "Bandit": "action Sweep deals 1d6 gives Prone targets 3",
    },
}


async def seat(table, system):
    await cast.seat(table, system)
    for name, stats in ADDED[system].items():
        for character in [f"Bandit {n}" for n in range(1, 5)] if name == "Bandit" else [name]:
            await table.gm.does(f"/sheet set character:{character} stats:{stats}")


async def start(table, system):
    await seat(table, system)
    return await table.gm.does("/fight start who:Bandit", dice=cast.INITIATIVE[system])


async def shown(table, name):
    """What `/reserve show` tells a GM of that character."""
    return (await table.gm.does(f"/reserve show character:{name}")).text


async def redrawn(table, reply):
    """The table's card, once it has caught up."""
    await table.env.advance_time(2)
    return reply.public

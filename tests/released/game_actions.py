"""The part of the kept game in which each game's characters use actions, with every clause and option."""

from tests.harness.dice import LUCK

MARA = (
    "Attack 12, Mental Attack 14, CAS 9, Wisdom 3, MP 40 recovers Wisdom, HP 30, pool Focus 2 each turn, "
    "weapon Staff 1d6, "
    "action Fireball with Mental Attack against Mental Defense costs 8 MP and 1 Focus deals 2d6 targets 3, "
    "action Slow against Mental Defense costs 3 MP gives Slowed and Dampened for 2 rounds targets 2, "
    "action Hex gives Cursed -1 for 2 rounds, "
    "action Mend costs 4 MP heals 1d8 + Wisdom removes Prone targets 2, note Order: Grey"
)
KIT = (
    "Dexterity 2, Intelligence 1, Reflexes 2, skill Medicine +4, skill Firearms +1, pool Shells 2, "
    "weapon Rifle 1d6 to Will with Dexterity and Firearms costs 1 Shells, action Reload refills Shells, "
    "action Grenade with Dexterity costs 1 Grenades deals 3d6 targets 4, "
    "action First Aid with Intelligence and Medicine heals 2 to Strength stabilizes"
)
ROOK = (
    "talent Source d8, Prayer (Source) 2d6, Fire (Anima) 2d8, Dodge (Skills) 2d4, quality Will +1, "
    "tool Charm +1, Body 12, Mind 6, Spirit 5, Luck 2, "
    "action Flare with Fire costs 1 Mind deals 1d6 targets 3, "
    "action Bless with Prayer against 6 costs 1 Spirit gives Blessed +1 for 2 rounds targets 2, "
    "note Oath: Silence"
)


async def play(server):
    """Bo's three new characters act, and then Ivy is the one in play again."""
    server.dice.reseed(3)  # only the dice that decide what is stored are scripted
    await server.gm.does("/campaign rules pings:true")
    await in_flux(server)
    await in_degree(server)
    await in_effort(server)
    await server.bo.does("/sheet use character:Ivy")
    server.dice.free = False


async def in_flux(server):
    gm, bo = server.gm, server.bo
    await bo.does(f"/sheet create name:Mara system:flux stats:{MARA}")
    await gm.does("/sheet create name:Imp system:flux hidden:true stats:Defense 9, Mental Defense 9, HP 90")
    await gm.does("/fight start who:2 Imp")
    await gm.does("/fight order character:Mara initiative:99")
    await bo.does("/act name:Fireball targets:Imp character:Mara", dice=(5, 5, 3, 5, 5, 3, 2, 3))
    await bo.does("/saved add name:Blaze")
    await bo.does("/act name:Slow targets:Imp 1 character:Mara note:hold", dice=(5, 5, 3))
    await bo.does("/saved add name:Hold")
    await gm.does("/status name:Stunned character:Imp 2")
    await bo.does(
        "/flux attack target:Imp 2 character:Mara against:Defense need:2 dice:1 bonus:9 effects:Harmonized "
        "explode:none free:true"
    )
    await gm.does("/flux check character:Mara need:2 dice:1 bonus:1 effects:Tempered explode:none force:true")
    await gm.does("/flux contest power:40 against:2 character:Mara roll:true free:true")
    await gm.taps(await gm.does("/flux ask need:2 who:Mara action:true force:true"), "Roll for the rest")
    await gm.does("/reserve damage attribute:HP amount:9 character:Mara bleed:1")
    await bo.picks(await bo.does("/play character:Mara"), "Target: Imp 2")
    for _ in range(5):  # into the second round
        await gm.does("/fight next")
    await gm.does("/status name:Marked character:Mara rounds:2")
    await gm.does("/flux effect effect:resonant character:Mara rounds:2")
    await gm.does("/reserve damage attribute:HP amount:90 character:Imp 2")
    await gm.does("/fight end")  # its copies stay
    await bo.does("/act name:Mend character:Mara")
    await server.ana.taps(await bo.does("/act name:Hex character:Mara targets:Cleo"), "Defend")
    await gm.does("/status name:Cursed character:Cleo remove:true")
    await bo.does("/flux check character:Mara explode:discordant", dice=(1, 1, 1, 2, 2, 2))
    await gm.does("/sheet hide who:Imp 1, Imp 2")
    await gm.does("/sheet reveal who:Imp 1, Imp 2")


async def in_degree(server):
    gm, bo = server.gm, server.bo
    await bo.does(f"/sheet create name:Kit system:degree stats:{KIT}")
    await gm.does("/sheet set character:Drone stats:skill Cover +1, action Burst deals 1d4 targets 2")
    await gm.does("/sheet copy name:Turret character:Drone")
    await gm.does("/counter name:Grenades amount:2 who:Kit")
    await gm.does("/status name:Shaken character:Kit modifier:-1")
    await gm.does("/fight start who:Drone, Turret")
    await bo.does("/act name:Grenade targets:Drone, Turret character:Kit", dice=LUCK[5] + LUCK[0] * 2)
    await gm.does(
        "/degree attack target:Turret character:Kit against:Agility skill:Firearms against_skill:Cover "
        "modifier:4 reason:point blank damage:false"
    )
    await bo.does("/act name:Reload character:Kit")
    await gm.taps(await gm.does("/act name:Burst character:Turret targets:Kit"), "Defend")
    await gm.does("/fight end")
    await gm.does("/reserve damage attribute:Strength amount:3 character:Kit bleed:1")
    await bo.does("/act name:First Aid character:Kit", dice=LUCK[5])
    await bo.does("/degree contest attribute:Dexterity target:Turret character:Kit against:Agility")
    await bo.taps(await bo("/degree test attribute:Will skill:Piloting character:Kit"), "Roll unskilled")
    asked = await gm.does(
        "/degree ask attribute:Intelligence skill:Medicine modifier:-4 reason:thick fog damage:false "
        "who:Kit note:the wound"
    )
    await bo.taps(asked, "Roll")
    held = await bo.does("/degree test attribute:Will character:Kit visibility:secret", dice=LUCK[-4])
    await gm.taps(held, "Apply")


async def in_effort(server):
    gm, bo = server.gm, server.bo
    await bo.does(f"/sheet create name:Rook system:effort stats:{ROOK}")
    await gm.does("/sheet create name:Thug system:effort hidden:true stats:Initiative 6, Defense 5, Body 30")
    await gm.taps(await gm.does("/fight start who:2 Thug"), "Roll for the rest")
    flare = await bo.does("/act name:Flare targets:Thug character:Rook boost:1", dice=(7, 1, 1))
    await bo.taps(flare, "Succeed at a cost")
    await gm.does("/act name:Flare targets:Thug 1 character:Rook tn:3 modifier:1", dice=(8, 8, 8, 6))
    await gm.taps(await gm.does("/fight end"), "Clear the copies")
    lucky = await bo.does("/effort roll tn:6 ability:Prayer character:Rook visibility:secret", dice=(6, 1, 1))
    await bo.taps(lucky, "Spend Luck")
    await gm.taps(lucky, "Reveal")
    await bo.does("/act name:Bless character:Rook", dice=(6, 6, 6))
    await bo.does("/effort save tn:3 boost:1 pool:Mind quality:Will character:Rook", dice=(6, 6, 6))
    await gm.does(
        "/effort roll tn:4 ability:Ice category:Anima talent:d8 training:2d6 quality:Will tool:Charm "
        "force:true character:Rook",
        dice=(6, 6, 6),
    )
    await gm.taps(await gm.does("/effort ask ability:Save tn:6 who:Rook"), "Close")
    await gm.taps(await gm.does("/effort ask ability:Ice category:Anima tn:6 who:Rook force:true"), "Close")

"""The game that is kept in stored.db. It logs every kind of entry, and ends with some buttons open."""

from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of
from tests.released import cards, game_actions, game_between


async def fight(server):
    """An attack in each game, with all that can follow it, and what a player keeps between rolls."""
    gm, ana, bo = server.gm, server.ana, server.bo
    await ana.does("/sheet set character:Cleo stats:HP 40, weapon Sword 1d8")
    await bo.does("/sheet set character:Ivy stats:Body 8, Luck 2, Dodge (Skills) 2d6")
    await gm.does("/sheet create name:Wolf system:flux stats:Defense 9, Endurance 5, HP 18 npc:true")
    await gm.does("/sheet create name:Drone system:degree stats:weapon Claw 1d6 npc:true")
    await gm.does("/sheet create name:Warden system:effort stats:Strike Value 5, weapon Pike 1d6 npc:true")

    await gm.does("/fight start who:Wolf", dice=(15, 4))
    await gm.does("/fight add who:Bandit 1", dice=[2])
    await gm.does("/fight order character:Cleo initiative:20")
    hit = await ana.does("/flux attack target:Wolf", dice=(5, 5, 3, 8))
    await gm.taps(hit, "Injury check", dice=(3, 3, 3))
    await ana.does("/fight next")
    await gm.does("/fight remove who:Bandit 1")
    await gm.does("/fight reroll", dice=(7, 9))
    await gm.does("/fight end")
    clawed = await gm.does("/degree attack target:Zoë character:Drone")
    await bo.taps(clawed, "Defend", dice=(*LUCK[-1], *LUCK[5]))
    await bo.taps(await gm("/effort attack target:Ivy character:Warden"), "Defend", dice=(1, 1, 1, 2))
    await bo.taps(await bo("/effort roll tn:6 ability:Lockpicking", dice=(9, 2, 1)), "Spend Luck")

    await gm.does("/reserve damage attribute:HP roll:1d4+1 character:Cleo", dice=[2])
    await gm.does("/counter name:XP amount:30 who:Cleo, Ivy")
    await gm.does("/status name:Prone character:Cleo rounds:9 modifier:-1")
    await ana.taps(await ana("/play character:Cleo"), "Check", dice=(5, 5, 3))
    await ana.does("/saved add name:Steady")
    await gm.does("/saved add name:Fall dice:2d6 shared:true")
    await ana.does("/saved add name:Spare dice:d4")
    await ana.does("/saved remove name:Spare")


async def play(server):
    """Every kind of entry. Returns the buttons left open."""
    gm, ana, bo = server.gm, server.ana, server.bo
    for line in ("create name:Aside", "unbind", "bind name:Aside", "gm member:@bo"):
        await gm.does(f"/campaign {line}", channel=server.side)
    await gm.does("/campaign gm member:@bo remove:true", channel=server.side)
    await gm.does("/reserve board", channel=server.side)
    await bo.taps(await cards.offer_to_rejoin(server), "Rejoin")
    await game_between.forget_someone(server)

    await gm.does("/campaign create name:Ashfall")
    await gm.does("/campaign rules need_cap:true critical_at:4")
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3, Agility -2, skill Climbing +1")
    await ana.does("/sheet create name:Cleo system:flux stats:Strength 6, Attack = Strength + 7, CAS 2")
    await bo.does(
        "/sheet create name:Ivy system:effort stats:talent Skills d10, "
        "Lockpicking (Skills) 2d8 with Agility and Picks, quality Agility +2, tool Picks +1"
    )
    await gm.does("/sheet create name:Wyrm system:flux stats:Attack 1,500 hidden:true")
    await gm.does("/sheet create name:Bandit system:flux stats:Defense 7 count:2 hidden:true")
    await gm.does("/sheet reveal character:Bandit 1")
    await gm.does("/sheet hide character:Bandit 1")
    await gm.does("/sheet reveal character:Bandit 1")
    await gm.taps(await gm("/sheet delete character:Bandit 2"), "Delete")
    await ana.does("/sheet set stats:Will +1 character:Vex")
    await ana.does(
        "/sheet set character:Vex stats:skill Climbing +1 with Strength, stat Load = Strength * 2, "
        "pool Ammo 6, weapon Pistol 2d6+2 with Agility, note Species: Human"
    )
    await ana.does("/sheet copy name:Nova character:Vex")
    await ana.does("/sheet rename name:Zoë character:Nova")
    await gm.does("/sheet give player:@bo character:Zoë")
    await bo.does("/sheet leave character:Zoë")
    await bo.does("/sheet use character:Zoë")
    await gm.taps(await gm("/sheet import system:degree", file=("party.csv", b"Name,Will\nOru,5")), "Import")
    await gm.does("/sheet away character:Oru")
    await fight(server)
    await game_actions.play(server)
    await game_between.play(server)

    await gm.does("/flux combat state:on")
    await ana.does("/flux effect effect:harmonized rounds:3")
    await gm.does("/effort tag count:2 character:Ivy")
    await ana.does("/degree test attribute:Strength note:the hatch", dice=LUCK[-5])
    await gm.does("/reserve damage attribute:Strength amount:11 character:Vex bleed:1")
    await gm.does("/reserve damage attribute:Agility amount:6 character:Zoë bleed:2")
    await gm.does("/reserve stabilize character:Zoë")
    await gm.does("/reserve heal character:Zoë attribute:Agility amount:2")
    await gm.does("/reserve damage attribute:Will amount:30 character:Vex")
    await gm.does("/undo")
    turn = await gm.does("/turn next")
    await ana.does("/flux contest power:Attack against:9", dice=(5, 5, 3))
    await ana.taps(await ana("/roll dice:2d6+3 visibility:secret", dice=(5, 3)), "Reveal")
    await ana.does("/roll dice:4d6kh3 + Strength character:Vex", dice=(4, 2, 6, 5))
    await bo.taps(await bo("/effort roll tn:6 ability:Lockpicking", dice=(9, 2, 1)), "Succeed at a cost")
    await gm.taps(await gm("/flux ask power:Attack against:30 who:Cleo hidden:true"), "Close")
    await gm.taps(await gm("/effort ask ability:Lockpicking tn:6 who:Ivy"), "Close")
    await gm.does("/fight start who:Warden")  # left running
    await game_between.wait_for_a_reminder(server)
    await game_between.leave_drafts(server)
    left = {
        "Next turn": turn,
        "Fail": await bo("/effort roll tn:6 ability:Lockpicking", dice=(9, 2, 1)),
        "Roll": await gm("/degree ask attribute:Agility who:Vex"),
        "Reveal": await ana("/degree test attribute:Will visibility:blind", dice=LUCK[-4]),
        "Undo": await gm("/reserve damage attribute:Strength amount:3 character:Zoë"),
    }
    return {label: buttons_of(card.holding(label))[label] for label, card in left.items()}

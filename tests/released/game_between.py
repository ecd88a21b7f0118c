"""The part of the kept game that happens between fights: rules, rest, growth, sessions and drafts."""

from tests.making.filling import through

HOUR = 3_600
HOUSE_RULES = (
    "lock_sheets:true cancellation:mutual explosions:combat overwhelming:formula sure_win:exactly_two "
    "chain_on_zero:false botch_at:-3 bleed_stacks:false mode:basic unskilled:ignored"
)


async def forget_someone(server):
    """Cy makes a character in the side channel, and is erased."""
    cy, side = server.cy, server.side
    await cy.does("/sheet create name:Moth system:flux", channel=side)
    await cy.does("/roll dice:d6 note:a last roll", dice=[4], channel=side)
    await cy.taps(await cy("/forget", channel=side), "Delete")


async def play(server):
    gm, ana, bo = server.gm, server.ana, server.bo
    server.dice.reseed(4)
    await gm.does(f"/campaign rules {HOUSE_RULES}", channel=server.side)
    await gm.does("/campaign rules game:degree recovery:2 remind:1")
    await gm.does("/campaign gm role:@Referee")
    await gm.does("/campaign gm role:@Referee remove:true")
    await gm.does("/campaign gm role:@Referee")
    await gm.does("/counter name:Doom amount:3 shared:true")
    await gm.does("/counter name:XP amount:12 who:Kit")
    await bo.does("/sheet raise stat:Medicine character:Kit pay:10 XP")
    await gm.does("/rest who:Mara, Kit hours:1")
    await gm.does("/rest who:Rook")

    await server.env.advance_time(7 * HOUR)  # which begins another session
    await ana.does("/roll dice:2#4dF; 2d6ro<6 [cold] + 3d6! # the blast; 6d10>=8; 4d6mi2")
    await gm.does("/roll dice:d20 + Defense character:Wolf")
    await gm.does("/roll dice:d20 # for luck note:the omen visibility:secret")
    await gm.does("/saved add name:Omen shared:true")
    await ana.does("/saved roll name:Omen")
    walk = await ana.taps(await ana.does("/help"), "Make a character")
    walk = await through(ana, walk, "Roll…", name="Juno")
    await ana.taps(await through(ana, walk, "Add skill…", name="Piloting", level="Professional"), "Save")
    await gm.does("/reserve damage attribute:Will amount:1 character:Juno")
    await ana.does("/sheet leave character:Juno")
    await gm.does("/recap")
    server.dice.free = False


async def wait_for_a_reminder(server):
    """An open request, and the turn of the running fight, each get theirs."""
    await server.gm.does("/degree ask attribute:Will who:Kit")
    await server.env.advance_time(1.1 * HOUR)


async def leave_drafts(server):
    """One of each kind, with the choices that its preview offers."""
    gm, ana, bo = server.gm, server.ana, server.bo
    server.dice.reseed(5)
    files = await (await gm.does("/campaign export")).files()
    await gm.does("/campaign import", file=("campaign.json", files["campaign.json"]))
    files = await (await ana.does("/sheet export")).files()
    await ana.does("/sheet import", file=("sheets.json", files["sheets.json"]))

    party = "party.csv", "Name,Climbing,Strength,Will\nRenée,2,1,1\nPike,1,1,40".encode("cp1252")
    preview = await bo.does("/sheet import", file=party)
    await bo.taps(preview, "Leave out rows with errors")
    await bo.picks(preview, "🔸 Climbing")
    await bo.picks(preview, "Skill")
    await bo.picks(preview, "🔸 Game")
    await bo.picks(preview, "Degree")

    pasted = await bo("/sheet set character:Kit stats:Gear: rope\nSkills:\nSanity 2")
    await bo.picks(pasted, "🔸 note Gear")
    await bo.picks(pasted, "Leave it out")
    await gm("/sheet create name:Husk like:Drone count:2 hidden:true stats:Gear: rope")
    await gm.does("/sheet delete who:Imp 1, Imp 2")

    walk = await ana.taps(await ana.does("/help"), "Make a character")
    await through(ana, walk, "Roll…", name="Lux")
    walk = await gm.taps(await gm.taps(await gm.does("/help"), "Make a character"), "Make an NPC")
    await through(gm, walk, "Name and attributes…", name="Sentry")
    server.dice.free = False

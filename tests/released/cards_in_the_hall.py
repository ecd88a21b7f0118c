"""The rest of the evening in cards.py: cards that are redrawn as they are tapped, and their forms."""

from copy import deepcopy
from functools import partial

from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import components_of
from tests.making.filling import through


class Kept:
    """Holds cards as they were at one moment, and the form that was opened from some."""

    def __init__(self, env):
        self.env = env
        self.cards, self.forms = {}, {}

    def card(self, name, reply, label=None):
        """Keeps the reply's card with that button, or else its last one with any control."""
        if label:
            message = reply.holding(label)
        else:
            message = [m for m in reply.messages if any("custom_id" in c for c in components_of(m))][-1]
        self.cards[name] = deepcopy(simulator.as_posted(self.env, message))

    async def form(self, name, person, reply, label):
        """Keeps the form that the button opens, and under the same name its card."""
        self.card(name, reply, label)
        self.forms[name] = (await person.taps(reply, label)).result.modal


async def post(server):
    """Returns what was kept in the hall, which has a campaign, and in the lobby, which has none."""
    hall, lobby = Kept(server.env), Kept(server.env)
    await lobby.form(
        "founding", server.gm, await server.gm("/help", channel=server.lobby), "Start a campaign"
    )
    founded = await found_from_a_file(server, hall)
    await make_characters(server, hall, founded)
    await change_sheets(server, hall)
    await paste_and_import(server, hall)
    await fight(server, hall)
    return hall, lobby


async def found_from_a_file(server, kept):
    """Brings the hall's campaign back from its export. Returns the card with which it first began."""
    gm = partial(server.gm.does, channel=server.hall)
    founded = await gm("/campaign create name:Hall")
    await gm("/campaign gm member:@cy")
    await gm("/campaign gm role:@Referee")
    files = await (await gm("/campaign export")).files()
    await server.gm.taps(await gm("/campaign delete"), "Delete")
    imported = await gm("/campaign import", file=("campaign.json", files["campaign.json"]))
    kept.card("former GM", imported, "Appoint")
    kept.card("former role", imported, "Appoint Referee")
    kept.card("founded", founded)
    return founded


async def make_characters(server, kept, founded):
    """Ana's, Bo's and the GM's walks each stop at another step."""
    gm, ana, bo = server.gm, server.ana, server.bo
    walk = await ana.taps(await ana.taps(founded, "Make a character"), "Degree")
    await kept.form("new walk", ana, walk, "Name and attributes…")
    await kept.form("paste a sheet", ana, walk, "Paste a sheet")

    walk = await bo.taps(await bo.taps(founded, "Make a character"), "Effort")
    walk = await through(bo, walk, "Name and qualities…", name="Fern")
    await kept.form("named walk", bo, walk, "Talent dice…")

    walk = await gm.taps(await gm.taps(founded, "Make an NPC"), "Flux")
    walk = await through(gm, walk, "Name and stats…", name="Ghoul")
    kept.card("start over", await gm.taps(walk, "Start over"))


async def change_sheets(server, kept):
    ana, bo = (partial(who, channel=server.hall) for who in (server.ana, server.bo))
    await ana("/sheet create name:Kit system:degree stats:Will 2, skill Climbing +1")
    kept.card("new attribute", await bo("/sheet create name:Pax system:degree stats:Beweglichkeit 4"))
    shown = await ana("/sheet show character:Kit")
    kept.card("sheet", shown, "Add…")
    await kept.form("kinds", server.ana, await server.ana.taps(shown, "Add…"), "Skill…")
    entries = await server.ana.taps(await ana("/sheet show character:Kit"), "Change…")
    kept.card("entry", await server.ana.picks(entries, "Climbing"))
    kept.card("out of range", await server.ana.submits(await ana("/sheet edit"), "Will 40"))
    kept.card("no such skill", await ana("/degree test attribute:Will skill:Piloting"))


async def paste_and_import(server, kept):
    ana, bo = (partial(who, channel=server.hall) for who in (server.ana, server.bo))
    preview = await ana("/sheet set stats:Gear: rope\nSkills:\nSanity 2")
    await server.ana.picks(preview, "🔸 note Gear")
    await kept.form("pasted", server.ana, preview, "Edit again")
    kept.card("pasted question", await ana("/sheet set stats:Strenght 4"))

    kept.card("import with no game", await ana("/sheet import", file=("party.csv", b"Name,Luck\nNix,2")))
    party = "party.csv", b"Name,Climbing,Will\nRue,2,1\nSol,1,40"
    preview = await bo("/sheet import system:degree", file=party)
    await server.bo.picks(preview, "🔸 Climbing")
    kept.card("import with errors", preview)


async def fight(server, kept):
    """One fight has ended, and a second is left on Kit's turn, after Pax's."""
    gm = partial(server.gm.does, channel=server.hall)
    await gm("/sheet create name:Drone system:degree hidden:true stats:action Burst deals 1d4 targets 2")
    await gm("/fight start who:2 Drone", dice=LUCK[0] * 4)
    kept.card("fight with copies", await gm("/fight end"), "Clear the copies")
    kept.card("delete several", await gm("/sheet delete who:Drone 1, Drone 2"))
    kept.card("panel between fights", await gm("/play character:Drone 1"))
    held = await server.ana(
        "/degree test attribute:Will visibility:blind", dice=LUCK[-5], channel=server.hall
    )
    kept.card("held roll", held, "Apply")
    await gm("/fight start who:1 Drone", dice=LUCK[3] + LUCK[5] + LUCK[0])
    kept.card("several defenders", await gm("/act name:Burst character:Drone 3 targets:party"), "Defend")
    await gm("/fight next")
    kept.card("a GM's panel in a fight", await gm("/play"))

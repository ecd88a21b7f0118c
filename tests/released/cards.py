"""An evening that ends with every kind of button and form still open. test_cards.py presses them later."""

import json
from functools import partial

from tests.files.test_workbook import workbook
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.waiting import late
from tests.released import cards_in_the_hall

SACRIFICE = (9, 2, 1)
# Of a reply's cards, the one with its first button is kept, or the one with this.
_KEPT_FOR = {"secret roll": "View", "blind roll": "View", "rejoin": "Rejoin"}


def campaign_with(name, owner):
    """A campaign file that names one blank Flux sheet."""
    member = {"name": name, "owner": str(owner.id), "sheet": {"system": "flux"}}
    file = {"format": "threefold-campaign", "version": 1, "name": "Aside", "characters": [member]}
    return "campaign.json", json.dumps(file).encode()


async def offer_to_rejoin(server):
    """In the side channel's campaign, for Bo."""
    gm, bo, side = server.gm, server.bo, server.side
    await bo.does("/sheet create name:Wren system:flux", channel=side)
    await bo.does("/sheet leave character:Wren", channel=side)
    return await gm.taps(
        await gm.does("/campaign import", file=campaign_with("Wren", bo), channel=side), "Import"
    )


async def in_the_arena(server):
    """A campaign of its own, left in a fight on Ash's turn."""
    gm, ana, bo = (partial(who.does, channel=server.arena) for who in (server.gm, server.ana, server.bo))
    await gm("/campaign create name:Arena")
    await ana("/sheet create name:Ash system:flux stats:Attack 13, CAS 2, HP 40, weapon Sword 1d8")
    await bo("/sheet create name:Tam system:effort stats:Body 8, Luck 2, Dodge (Skills) 2d6, tool Cloak +1")
    await gm("/sheet create name:Wolf system:flux stats:Defense 9, Endurance 5, HP 30 count:2")
    await gm("/sheet create name:Warden system:effort stats:Strike Value 5, weapon Pike 1d6 npc:true")
    await gm("/sheet create name:Sage system:degree npc:true", stats=", ".join(f"A{n}x 1" for n in range(30)))
    for number in range(11):
        await ana(f"/saved add name:Roll {number} dice:d6")
    await gm("/fight start who:Wolf 2", dice=(9, 9))
    await gm("/reserve damage attribute:HP amount:30 character:Wolf 2")
    ended = await gm("/fight end")
    await gm("/fight start who:Wolf 1", dice=(9, 9))
    await gm("/fight order character:Ash initiative:1")
    await gm("/fight next")
    return {
        "ended fight": ended,
        "tracker": await gm("/fight show"),
        "hit": await ana("/flux attack target:Wolf 1", dice=(5, 5, 3, 8)),
        "waiting attack": await gm("/effort attack target:Tam character:Warden"),
        "panel that owes": await bo("/play"),
        "roll with": await server.bo.taps(await gm("/effort ask ability:Dodge tn:6"), "Roll with…"),
        "lucky sacrifice": await bo("/effort roll tn:6 ability:Dodge", dice=(6, 1, 1)),
        "saved rolls": await ana("/saved list"),
        "panel": await ana("/play"),
        "panel with pages": await gm("/play character:Sage"),
        "second sheet": await ana("/sheet create name:Elm system:flux"),
    }


async def post(server):
    """By name, each card as Discord keeps it, each form's id, and most forms whole."""
    gm, ana, bo = server.gm, server.ana, server.bo
    await gm.does("/campaign create name:Ashfall")
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3, Agility -2")
    await ana.does("/sheet create name:Cleo system:flux stats:Attack 13")
    await bo.does("/sheet create name:Ivy system:effort stats:talent Skills d10, Lockpicking (Skills) 2d8")
    await bo.does("/sheet create name:Oru system:degree stats:Agility 1")
    await gm.does("/sheet create name:Wight system:flux stats:Defense 17 npc:true")
    await gm.does("/reserve damage attribute:Strength amount:1 character:Vex bleed:1")
    for face in range(1, 13):  # enough for a second page of the log
        await bo.does(f"/roll dice:d20 note:roll {face}", dice=[face])

    picking, plain = "/effort roll tn:6 ability:Lockpicking", "/effort roll tn:6 training:2d6"
    secret = await ana("/roll dice:2d6+3 visibility:secret", dice=(5, 3))
    replies = {
        "turn": await gm("/turn next"),
        "secret roll": secret,
        "contest with an NPC": await ana("/flux contest power:Attack target:Wight", dice=(5, 5, 3)),
        "sacrifice": await bo(picking, dice=SACRIFICE),
        "secret sacrifice": await bo(f"{picking} visibility:secret", dice=SACRIFICE),
        "sacrifice in a DM": await bo.in_dm(plain, dice=(6, 1, 1)),
        "request": await gm("/degree ask attribute:Agility"),
        "hidden request": await gm("/flux ask power:Attack against:31 who:Cleo hidden:true"),
        "blind roll": await ana("/degree test attribute:Agility visibility:blind", dice=LUCK[-4]),
        "damage": await gm("/reserve damage attribute:Agility amount:3 character:Oru"),
        "log": await ana("/log"),
        "delete sheet": await ana("/sheet delete character:Cleo"),
        "delete campaign": await gm("/campaign delete"),
        "forget": await bo("/forget"),
        "import": await ana("/sheet import system:degree", file=("party.csv", b"Name,Will\nNova,5")),
        "late form": await late(server, ana("/sheet edit character:Vex")),
        "refused form": await ana.submits(await ana("/sheet edit character:Vex"), "Strength 4\nWill lots"),
        # New cards go last, because test_cards.py names entries by their numbers.
        "question on an edit": await bo("/sheet set character:Oru stats:Strenght 4"),
        "question on a new sheet": await ana("/sheet create name:Zed system:degree stats:Strenght 4"),
    }
    await ana.does("/sheet create name:Matt system:flux stats:Endurance 14, Resistance 9")
    replies["offer"] = await ana("/sheet show character:Matt")
    replies["undo a creation"] = await gm("/undo")
    book = workbook(Party=[["Name", "Strenght"], ["CREW"], ["Pike", 1]], Gear=[["Name"], ["Rope"]])
    replies["doubtful import"] = await bo("/sheet import system:degree", file=("party.xlsx", book))
    replies["namesake"] = await gm("/sheet import system:flux", file=("party.csv", b"Name,Attack\nWight,2"))
    await gm.does("/campaign create name:Aside", channel=server.side)
    replies["rejoin"] = await offer_to_rejoin(server)
    replies["restore"] = await gm("/campaign import", file=campaign_with("Lark", ana), channel=server.side)
    replies["help"] = await ana("/help")
    replies["roll in a DM"] = await ana.in_dm("/roll dice:2d6+3", dice=(5, 3))
    replies["a GM's panel"] = await gm("/play character:Wight")
    arena = await in_the_arena(server)
    cards = {
        name: reply.holding(_KEPT_FOR.get(name, reply.buttons[0]))
        for name, reply in (replies | arena).items()
    }
    posted = {name: simulator.as_posted(server.env, card) for name, card in cards.items()}
    hall, lobby = await cards_in_the_hall.post(server)
    forms = hall.forms | lobby.forms
    form_ids = {name: form["custom_id"] for name, form in forms.items()}
    form_ids["sheet"] = (await ana("/sheet edit character:Vex")).result.modal["custom_id"]
    return {
        "cards": posted | hall.cards | lobby.cards,
        "in the arena": list(arena),
        "in the hall": list(hall.cards),
        "in the lobby": list(lobby.cards),
        "forms": form_ids,
        "whole forms": forms,
    }

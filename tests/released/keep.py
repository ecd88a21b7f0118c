"""`python -m tests.released.keep` keeps what this version stores, posts and offers, in a new folder here."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from bot.store import schema
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of
from tests.harness.table import Table, open_table
from tests.released import cards, interface

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("[0-9]*"))
FIRST_ID = 10**17


async def the_server(table):
    """The same server, channels and people in every version."""
    server = Table(table.env, table.url, table.dice)
    with simulator.ids_from(table.env, FIRST_ID):
        server.guild = table.env.create_guild(id=FIRST_ID - 1)
    await table.env.settle()
    with simulator.ids_from(table.env, FIRST_ID + 100):
        channels = map(server.guild.create_text_channel, ("table", "side", "arena"))
        server.channel, server.side, server.arena = channels
    server.people = {}
    with simulator.ids_from(table.env, FIRST_ID + 200):
        server.ana, server.bo = map(server.seat, ("ana", "bo"))
        server.gm = server.seat("gm", manage_guild=True, manage_channels=True)
    await table.env.settle()
    return server


@asynccontextmanager
async def reopen(url, seconds_later=86_400):
    """Starts the bot on a database that a release stored, and yields the server that is in it."""
    async with open_table(url) as table:
        await table.env.advance_time(seconds_later)  # or new interactions would repeat the stored ones' ids
        yield await the_server(table)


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
    left = {
        "Next turn": turn,
        "Fail": await bo("/effort roll tn:6 ability:Lockpicking", dice=(9, 2, 1)),
        "Roll": await gm("/degree ask attribute:Agility who:Vex"),
        "Reveal": await ana("/degree test attribute:Will visibility:blind", dice=LUCK[-4]),
        "Undo": await gm("/reserve damage attribute:Strength amount:3 character:Zoë"),
    }
    return {label: buttons_of(card.holding(label))[label] for label, card in left.items()}


def as_json(data, depth):
    """One line for each value at that depth, so that a pin can be searched and read."""
    if not (depth and isinstance(data, dict) and data):
        return json.dumps(data, ensure_ascii=False)
    lines = ",\n".join(f"{json.dumps(key)}: {as_json(value, depth - 1)}" for key, value in data.items())
    return f"{{\n{indent(lines, '  ')}\n}}"


def json_file(data, depth=1):
    return f"{as_json(data, depth)}\n".encode()


@asynccontextmanager
async def kept_as(name, files):
    """A server on a new database, which is then added to `files`."""
    with TemporaryDirectory() as scratch:
        async with open_table(f"sqlite+aiosqlite:///{scratch}/live.db") as table:
            yield await the_server(table)
            copy = Path(scratch, name)
            table.bot.services.database.back_up(copy)
        files[name] = await asyncio.to_thread(copy.read_bytes)


async def pins():
    """Each file of a release's folder, by name."""
    files = {"names.json": json_file(interface.names(), 2), "kinds.json": json_file(interface.kinds())}
    async with kept_as("stored.db", files) as server:
        files["commands.json"] = json_file(interface.commands(server.bot), 2)
        files["buttons.json"] = json_file(await play(server))
        for line in ("/campaign export", "/sheet export", "/sheet export format:csv"):
            files |= await (await server.gm.does(line)).files()
    async with kept_as("cards.db", files) as server:
        files["cards.json"] = json_file(await cards.post(server), 3)
    return files


def keep(folder, files):
    folder.mkdir()  # what a release stored is never written again
    for name, data in files.items():
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    keep(HERE / schema.head(), asyncio.run(pins()))

"""`python -m tests.released.keep` keeps what this version stores, posts and offers, in a new folder here."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from bot.store import schema
from tests.harness import simulator
from tests.harness.table import Table, open_table
from tests.released import cards, game, interface

HERE = Path(__file__).parent
RELEASES = sorted(HERE.glob("[0-9]*"))
FIRST_ID = 10**17


async def the_server(table):
    """The same server, channels, people and roles in every version."""
    server = Table(table.env, table.url, table.dice)
    with simulator.ids_from(table.env, FIRST_ID):
        server.guild = table.env.create_guild(id=FIRST_ID - 1)
    await table.env.settle()
    with simulator.ids_from(table.env, FIRST_ID + 100):
        channels = map(server.guild.create_text_channel, ("table", "side", "arena", "hall", "lobby"))
        server.channel, server.side, server.arena, server.hall, server.lobby = channels
    server.people = {}
    with simulator.ids_from(table.env, FIRST_ID + 200):
        server.ana, server.bo = map(server.seat, ("ana", "bo"))
        server.gm = server.seat("gm", manage_guild=True, manage_channels=True)
    with simulator.ids_from(table.env, FIRST_ID + 300):
        server.cy = server.seat("cy")
        server.roles = {"Referee": server.guild.create_role("Referee")}
    await table.env.settle()
    return server


@asynccontextmanager
async def reopen(url, seconds_later=86_400):
    """Starts the bot on a database that a release stored, and yields the server that is in it."""
    async with open_table(url) as table:
        await table.env.advance_time(seconds_later)  # or new interactions would repeat the stored ones' ids
        yield await the_server(table)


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
        files["buttons.json"] = json_file(await game.play(server))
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

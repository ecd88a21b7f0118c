"""Makes `0002_fights.db`, which holds fights whose turn schema 0002's release showed and did not store.

Run it from a checkout of that release: PYTHONPATH=. python path/to/make_0002_fights.py
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness.dice import LUCK
from tests.harness.table import open_table
from tests.released.keep import the_server


async def after_its_holder_fell(server):
    gm = server.gm
    await gm.does("/sheet create name:Wolf system:flux count:5 stats:HP 10")
    await gm.does("/fight start who:Wolf", dice=(20, 18, 16, 14, 12))
    await gm.does("/fight next")
    await gm.does("/reserve damage attribute:HP amount:10 who:Wolf 2, Wolf 3")
    assert (await gm.does("/fight show")).title == "Round 1 · Wolf 4's turn"


async def before_the_first_next(server):
    gm, where = server.gm, {"channel": server.side}
    await gm.does("/campaign create name:Derelict", **where)
    await gm.does("/sheet create name:Drone system:degree count:3 stats:Will -9", **where)
    await gm.does("/fight start who:Drone", dice=(*LUCK[5], *LUCK[3], *LUCK[1]), **where)
    await gm.does("/reserve damage attribute:Will amount:20 who:Drone 1", **where)
    assert (await gm.does("/fight show", **where)).title == "Round 1 · Drone 2's turn"


async def at_a_hidden_npcs_turn(server):
    gm, where = server.gm, {"channel": server.arena}
    await gm.does("/campaign create name:Crypt", **where)
    await gm.does("/sheet create name:Ghoul system:flux count:2", **where)
    await gm.does("/sheet create name:Lich system:flux hidden:true", **where)
    await gm.does("/fight start who:Ghoul, Lich", dice=(20, 10, 15), **where)
    assert (await gm.does("/fight next", **where)).title == "Round 1 · the GM's turn"


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(f"sqlite+aiosqlite:///{folder}/live.db") as table:
            server = await the_server(table)
            await after_its_holder_fell(server)
            await before_the_first_next(server)
            await at_a_hidden_npcs_turn(server)
        with closing(sqlite3.connect(f"{folder}/live.db")) as live:
            live.execute("VACUUM INTO ?", [str(Path(__file__).with_name("0002_fights.db"))])


if __name__ == "__main__":
    asyncio.run(main())

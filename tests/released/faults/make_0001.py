"""Makes `0001.db`, which holds rows of kinds that only schema 0001's release stored.

Run it from a checkout of that release: PYTHONPATH=. python path/to/make_0001.py
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness.dice import LUCK
from tests.harness.table import open_table
from tests.released.keep import the_server


async def play(server):
    gm, ana = server.gm, server.ana
    await ana.does("/sheet create name:Vex system:degree")
    # 2 is the roll, 3 its Reveal, and 4 an undo that names the Reveal.
    await gm.taps(await ana("/degree test attribute:Will visibility:blind", dice=LUCK[-3]), "Reveal")
    await gm.does("/undo")
    # 5 to 7 are the same, and 8 restores them.
    await gm.taps(await ana("/degree test attribute:Agility visibility:blind", dice=LUCK[-4]), "Reveal")
    await gm.does("/undo")
    await gm.does("/undo entry:7")
    await ana.does("/roll dice:-d6+3-2d4+d%", dice=(2, 1, 4, 50))


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(f"sqlite+aiosqlite:///{folder}/live.db") as table:
            await play(await the_server(table))
        with closing(sqlite3.connect(f"{folder}/live.db")) as live:
            live.execute("VACUUM INTO ?", [str(Path(__file__).with_name("0001.db"))])


if __name__ == "__main__":
    asyncio.run(main())

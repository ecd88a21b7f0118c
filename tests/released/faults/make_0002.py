"""Makes `0002.db`, which holds what schema 0002's release stored wrongly or too little of.

Run it from a checkout of that release: PYTHONPATH=. python path/to/make_0002.py
"""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tests.harness.dice import LUCK
from tests.harness.table import open_table
from tests.released.keep import the_server

OLD_EXPORT = b'{"format": "threefold-campaign", "version": 1, "name": "Older", "characters": []}'


async def in_the_default_campaign(server):
    gm, ana, bo = server.gm, server.ana, server.bo
    await ana.does("/sheet create name:Vex system:degree stats:skill Tracking +1")
    await bo.does("/sheet create name:Oru system:degree")
    await ana.does("/sheet create name:Cleo system:flux stats:HP 40")
    await ana.does("/reserve damage character:Cleo attribute:HP amount:10")
    await ana.does("/reserve damage character:Cleo attribute:HP amount:15")
    await ana.does("/sheet set character:Cleo stats:HP 20")
    await gm.does("/sheet create name:Lich system:degree hidden:true")
    await gm.does("/reserve damage character:Lich attribute:Will amount:1")
    await gm.does("/reserve heal who:Oru, Lich")
    await ana.does("/degree test attribute:Will visibility:secret", dice=LUCK[-3])
    await gm.does("/degree ask attribute:Will skill:Tracking")
    await gm.taps(await bo.does("/roll dice:d6 zqinline note:zqnote", dice=[4]), "Again", dice=[4])
    await gm.does("/saved add name:Copy")
    await bo.does("/degree test attribute:1 modifier:5 reason:zqreason", dice=LUCK[0])
    await ana.does("/saved add name:Frost dice:1d8 [cold] + 3")
    await ana.does("/saved add name:Far dice:d20+5 [Longbow] - 150 ft")
    await bo.does("/saved add name:Burn dice:8d6 fire damage")
    await ana.does("/saved add name:Chill dice:2d6 cold damage")
    await bo.does("/sheet create name:Matt system:flux stats:HP 40")
    await bo.does("/reserve damage character:Matt attribute:HP amount:25 bleed:1")
    await bo.does("/sheet set character:Matt stats:HP 20")
    await gm.does("/reserve stabilize character:Matt")
    await bo.does("/sheet set character:Matt stats:HP 40")


async def with_someone_forgotten(server):
    cy, where = server.seat("cy"), {"channel": server.side}
    await server.gm.does("/campaign create name:Chosen", **where)
    await server.gm.does("/campaign rules unskilled:ignored", **where)
    rolled = await cy.does("/degree test attribute:1 modifier:5 reason:zqforgotten", dice=LUCK[0], **where)
    await server.gm.taps(rolled, "Again", dice=LUCK[0])
    await server.gm.does("/saved add name:Push", **where)
    await cy.does("/sheet create name:Gift system:degree", **where)
    await cy.does("/sheet give player:@bo", **where)
    await cy.taps(await cy("/forget", **where), "Delete")


async def with_rules_that_nobody_chose(server):
    where = {"channel": server.arena}
    await server.gm.does("/campaign import", file=("campaign.json", OLD_EXPORT), **where)
    await server.gm.does("/campaign rules unskilled:minus_ten", **where)
    await server.gm.does("/undo", **where)


async def main():
    with tempfile.TemporaryDirectory() as folder:
        async with open_table(f"sqlite+aiosqlite:///{folder}/live.db") as table:
            server = await the_server(table)
            await in_the_default_campaign(server)
            await with_someone_forgotten(server)
            await with_rules_that_nobody_chose(server)
        with closing(sqlite3.connect(f"{folder}/live.db")) as live:
            live.execute("VACUUM INTO ?", [str(Path(__file__).with_name("0002.db"))])


if __name__ == "__main__":
    asyncio.run(main())

"""The board and the tapped requests of a released database go on keeping themselves current."""

import shutil

from tests.harness import simulator
from tests.harness.table import open_table
from tests.released.keep import HERE, the_server

BOARD, REQUEST = 1456074443980800035, 1456074446077952075  # the messages that its database names


async def test_they_are_edited_with_no_tap(tmp_path, errors):
    shutil.copy(HERE / "0001/stored.db", tmp_path)
    async with open_table(f"sqlite+aiosqlite:///{tmp_path}/stored.db") as table:
        await table.env.advance_time(86_400)  # or new interactions would repeat the stored ones' ids
        server = await the_server(table)
        board, request = (
            simulator.post_again(table.env, channel, {"id": message_id, "content": "As it was"})
            for channel, message_id in ((server.side, BOARD), (server.channel, REQUEST))
        )
        await server.gm.does("/turn next", channel=server.side)
        assert board.embeds[0]["title"] == "Reserve board · turn 1"
        await server.gm.does("/sheet rename character:Ivy name:Fern")
        assert "Fern" in request.embeds[0]["description"]

"""The board and the tapped requests of a released database go on keeping themselves current."""

from tests.harness import simulator
from tests.released.keep import HERE, reopen

BOARD, REQUEST = 1456074443980800035, 1456074446077952075  # the messages that its database names


async def test_they_are_edited_with_no_tap(copy_template, errors):
    async with reopen(copy_template(HERE / "0001/stored.db")) as server:
        board, request = (
            simulator.post_again(server.env, channel, {"id": message_id, "content": "As it was"})
            for channel, message_id in ((server.side, BOARD), (server.channel, REQUEST))
        )
        await server.gm.does("/turn next", channel=server.side)
        assert board.embeds[0]["title"] == "Reserve board · turn 1"
        await server.gm.does("/sheet rename character:Ivy name:Fern")
        assert "Fern" in request.embeds[0]["description"]

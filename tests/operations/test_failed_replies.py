"""A public result that is saved reaches the table once, whichever reply fails. A private one never does."""

import pytest

from tests.fights import cast
from tests.harness import simulator, strict
from tests.harness.dice import LUCK
from tests.harness.reply import text_of
from tests.harness.waiting import late

TEST = "/degree test attribute:Strength"
FIRST, POST, BY_TOKEN = "/interactions/*/callback", "/channels/*/messages", "/webhooks/*"
ROLLED = "Vex: Strength · Failure · degree −6"


@pytest.fixture
async def vex(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")


def public_lines(channel, beginning):
    public = [message for message in channel.history() if not message.flags.ephemeral]
    return [message.content for message in public if message.content.startswith(beginning)]


def fail(table, method, path, **how):
    table.env.inject_error(method, path, **{"status": 503, "times": None} | how)


async def act(table, pending, dice=()):
    """Delivers an interaction that may never be acknowledged, and then mends Discord."""
    table.dice.script(*dice)
    await simulator.emit_and_settle(table.env, [pending[1]])
    table.env.backend.faults.clear()


@pytest.mark.parametrize(
    "faults",
    [
        [("POST", FIRST, {"times": 3})],
        [("POST", FIRST, {})],
        [("POST", FIRST, {"status": 404, "code": 10062})],
        [("POST", FIRST, {}), ("*", BY_TOKEN, {})],
        [("POST", FIRST, {"times": 3}), ("*", BY_TOKEN, {})],
        [("POST", FIRST, {}), ("POST", POST, {"times": 2})],
    ],
    ids=["a deferral works", "every try", "too late", "the token too", "all but the deferral", "a post too"],
)
async def test_a_roll_whose_first_response_fails_is_posted_once_and_followed(table, vex, faults):
    for method, path, how in faults:
        fail(table, method, path, **how)
    await act(table, table.ana.run_later(TEST), LUCK[-9])
    assert public_lines(table.channel, "Vex: ") == [ROLLED]
    await table.restart()
    await table.gm.does("/undo")
    assert public_lines(table.channel, "Undone") == [f"Undone · ~~{ROLLED}~~"]


@pytest.mark.parametrize("token_works", [True, False])
async def test_a_response_that_arrived_unconfirmed_is_not_posted_again(table, vex, token_works):
    strict.watch(table.env.backend).lose_reply_to.append(("POST", FIRST))
    if not token_works:
        fail(table, "*", BY_TOKEN)
    await act(table, table.ana.run_later(TEST), LUCK[-9])
    assert public_lines(table.channel, "Vex: ") == [ROLLED]
    await table.gm.does("/undo")
    assert public_lines(table.channel, "Undone") == [f"Undone · ~~{ROLLED}~~"]


async def test_a_post_whose_every_reply_is_lost_is_there_once_and_followed(table, vex):
    fail(table, "POST", FIRST)
    strict.watch(table.env.backend).lose_reply_to += [("POST", POST)] * 3
    await act(table, table.ana.run_later(TEST), LUCK[-9])
    await table.gm.does("/undo")
    assert public_lines(table.channel, "Vex: ") == []
    assert public_lines(table.channel, "Undone") == [f"Undone · ~~{ROLLED}~~"]


async def test_a_slow_roll_is_posted_when_its_deferral_and_its_response_fail(table, vex):
    async def roll():
        await act(table, table.ana.run_later(TEST), LUCK[-9])

    fail(table, "POST", FIRST)
    await late(table, roll())
    assert public_lines(table.channel, "Vex: ") == [ROLLED]


@pytest.mark.parametrize("how", [{}, {"status": 404, "code": 10015}], ids=["an outage", "a dead token"])
async def test_a_follow_up_that_fails_is_posted(table, vex, how):
    asked = await table.gm.does("/degree ask attribute:Strength")
    fail(table, "POST", BY_TOKEN, **how)
    await act(table, table.ana.tap_later(asked, "Roll"), LUCK[-9])
    assert public_lines(table.channel, "Vex: ") == [ROLLED]


async def test_a_tap_that_is_never_answered_still_changes_its_card_and_posts_its_roll(table, vex):
    asked = await table.gm.does("/degree ask attribute:Strength")
    fail(table, "POST", FIRST)
    await act(table, table.ana.tap_later(asked, "Roll"), LUCK[-9])
    assert "1 of 1 rolled" in asked
    assert public_lines(table.channel, "Vex: ") == [ROLLED]


@pytest.mark.parametrize("failures", [3, None])
@pytest.mark.parametrize(
    ("who", "line", "told"),
    [
        ("ana", f"{TEST} visibility:secret", ["Vex rolled in secret."]),
        ("gm", f"{TEST} character:Shade", []),
    ],
    ids=["secret", "hidden"],
)
async def test_a_private_result_is_never_posted(table, vex, who, line, told, failures):
    await table.gm.does("/sheet create name:Shade system:degree hidden:true stats:Strength +3")
    before = len(public_lines(table.channel, ""))
    fail(table, "POST", FIRST, times=failures)
    await act(table, table.people[who].run_later(line), LUCK[-9])
    assert public_lines(table.channel, "")[before:] == told
    public = [message for message in table.channel.history() if not message.flags.ephemeral]
    assert not any("Failure" in text_of(message) for message in public)


async def test_a_board_whose_reply_fails_is_posted_and_followed(table, vex):
    fail(table, "POST", FIRST)
    await act(table, table.gm.run_later("/reserve board"))
    await table.ana.does("/reserve damage attribute:Strength amount:1")
    [board] = [message for message in table.channel.history() if "keeps itself current" in text_of(message)]
    assert "reserve 9/10" in text_of(board)


@pytest.mark.parametrize("path", [FIRST, BY_TOKEN])
@pytest.mark.parametrize("line", ["/fight next", "/sheet away character:Cleo"])
async def test_the_turn_is_called_whichever_reply_fails(table, line, path):
    await cast.start(table, "flux")
    fail(table, "POST", path)
    await act(table, table.gm.run_later(line))
    assert cast.invitations(table) == ["Round 1 · Matt's turn"]
    await table.gm.does("/fight next")
    assert cast.invitations(table) == ["Round 1 · Nia's turn"]


async def test_a_turn_that_passes_backstage_is_called_where_the_tracker_is(table):
    await cast.start(table, "flux")
    await table.gm.does("/campaign rules pings:true")
    backstage = await table.private_channel(table.gm)
    await table.gm.does("/campaign bind name:Ashfall", channel=backstage)
    removed = await table.gm.does("/fight remove who:Cleo", channel=backstage)
    assert cast.called(removed) == []
    assert public_lines(table.channel, "Round 1 · Matt") == [f"Round 1 · Matt's turn <@{table.bo.id}>"]
    assert cast.invitations(table) == ["Round 1 · Matt's turn"]
    await table.restart()
    await table.gm.does("/fight next")
    assert cast.invitations(table) == ["Round 1 · Nia's turn"]


async def test_next_backstage_is_called_there_and_where_the_tracker_is(table):
    await cast.start(table, "flux")
    backstage = await table.private_channel(table.gm)
    await table.gm.does("/campaign bind name:Ashfall", channel=backstage)
    assert cast.called(await table.gm.does("/fight next", channel=backstage)) == ["Round 1 · Matt's turn"]
    await table.env.advance_time(2)
    assert cast.invitations(table) == ["Round 1 · Matt's turn"]


@pytest.mark.parametrize("fault", ["no permission", "an outage"])
async def test_it_is_called_backstage_if_the_bot_cannot_post_there(table, fault):
    await cast.start(table, "flux")
    backstage = await table.private_channel(table.gm)
    await table.gm.does("/campaign bind name:Ashfall", channel=backstage)
    if fault == "no permission":
        await simulator.deny(table.env, table.channel, send_messages=False)
    else:
        fail(table, "POST", f"/channels/{table.channel.id}/messages")
    removed = await table.gm.does("/fight remove who:Cleo", channel=backstage)
    assert cast.called(removed) == ["Round 1 · Matt's turn"]
    assert cast.invitations(table) == []

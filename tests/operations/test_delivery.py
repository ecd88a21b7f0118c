"""How an answer's cards get through Discord's rules and its faults."""

import pytest

from tests.harness import simulator, strict
from tests.harness.dice import LUCK
from tests.harness.reply import text_of

SECRET = "/degree test attribute:Strength visibility:secret"
FIRST, POST, FOLLOW_UP = "/interactions/*/callback", "/channels/*/messages", "/webhooks/*"


@pytest.fixture(autouse=True)
async def vex(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")


def in_channel(table, words):
    return sum(words in str(m.embeds) for m in table.env.backend.messages[table.channel.id].values())


def posts(table):
    return sum(r.method == "POST" and r.path.startswith("/channels") for r in table.env.backend.http_requests)


@pytest.mark.parametrize("path", [FIRST, POST])
@pytest.mark.parametrize("took_effect", [False, True])
async def test_after_one_502_every_card_is_there_once(table, path, took_effect):
    if took_effect:
        strict.watch(table.env.backend).lose_reply_to.append(("POST", path))
    else:
        table.env.inject_error("POST", path, status=502)
    rolled = await table.ana(SECRET, dice=LUCK[-9])
    assert [message.ephemeral for message in rolled.messages] == [True, False]
    assert (in_channel(table, "Failure"), in_channel(table, "rolled in secret")) == (1, 1)
    await table.gm.does("/undo")
    assert all(text_of(message).startswith("Undone") for message in rolled.messages)


async def test_the_table_hears_of_a_secret_roll_whose_answer_never_got_through(table):
    table.env.inject_error("POST", FIRST, status=502, times=None)
    table.dice.script(*LUCK[0])
    simulator.emit(table.env, [table.ana.run_later(SECRET)[1]])
    await table.env.settle()
    assert (in_channel(table, "Success"), in_channel(table, "rolled in secret")) == (0, 1)


async def test_a_follow_up_is_never_repeated_and_does_not_hold_back_the_next(table):
    await table.bo.does("/sheet create name:Oru system:degree")
    asked = await table.gm.does("/degree ask attribute:Strength")
    strict.watch(table.env.backend).lose_reply_to.append(("POST", FOLLOW_UP))
    rest = await table.gm.taps(asked, "Roll for the rest", dice=[*LUCK[5], *LUCK[5]])
    assert [message.ephemeral for message in rest.messages] == [False, False, False]
    assert [message.content.partition(":")[0] for message in rest.messages[1:]] == ["Vex", "Oru"]


@pytest.mark.parametrize("lacking", [None, "view_channel", "send_messages", "embed_links", "refused"])
async def test_a_public_card_after_a_private_one_goes_through_the_channel_if_it_may(table, lacking):
    if lacking == "refused":
        table.env.inject_error("POST", POST, status=403, code=50013)
    elif lacking:
        await simulator.deny(table.env, table.channel, **{lacking: False})
    before = posts(table)
    await table.ana(SECRET, dice=LUCK[0])
    assert in_channel(table, "rolled in secret") == 1
    assert posts(table) - before == (lacking in (None, "refused"))


@pytest.mark.parametrize(
    ("line", "private"),
    [
        ("/flux odds", True),
        ("/sheet export", True),
        ("/sheet set character:Nobody stats:" + "x" * 5_000, True),
    ],
    ids=["chart", "export", "what was typed"],
)
async def test_a_reply_with_a_file_is_deferred_first(table, line, private):
    requests = table.env.backend.http_requests
    before, reply = len(requests), await table.ana(line)
    assert requests[before].json["type"] == 5
    assert await reply.files()
    assert [message.ephemeral for message in reply.messages] == [private]


async def test_each_form_has_its_own_id_and_outlives_a_restart(table):
    first, second = await table.ana("/sheet edit"), await table.ana("/sheet edit")
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    await table.restart()
    assert "Strength" in (await table.ana.submits(second, "Strength +4")).public


async def test_a_deferral_whose_reply_was_lost_is_still_filled(table):
    strict.watch(table.env.backend).lose_reply_to.append(("POST", FIRST))
    assert "sheets.json" in await (await table.ana("/sheet export")).files()
    strict.watch(table.env.backend).breaches.pop()  # the bot first tried the upload as its answer

import asyncio
from functools import partial

import pytest

from bot.cogs.runtime.services import now
from bot.play import reminders
from bot.store.connect import database_at
from tests.campaign.clock import HOUR, hours_pass
from tests.fights import cast
from tests.harness import simulator
from tests.harness.reply import Reply, raw_text_of


@pytest.fixture
async def by_post(degree):
    await degree.gm.does("/campaign rules remind:3")
    return degree


def reminded(table, channel=None):
    """The text above each reminder in the channel."""
    history = (channel or table.channel).history()
    return [message.content.replace("**", "") for message in history if "Still waiting" in message.content]


async def start(table):
    return await table.gm.does("/fight start who:Bandit", dice=cast.INITIATIVE["degree"])


@pytest.mark.on_postgresql_too
async def test_a_turn_gets_one_reminder_on_time_across_restarts(by_post):
    await hours_pass(by_post, 0.4)
    await start(by_post)
    await hours_pass(by_post, 1)
    await by_post.restart()
    await hours_pass(by_post, 1.97)
    assert reminded(by_post) == []
    await hours_pass(by_post, 0.06)
    assert reminded(by_post) == [f"Still waiting: Vex's turn <@{by_post.ana.id}>"]
    await by_post.restart()
    await by_post.ana.does("/roll dice:d6")
    await hours_pass(by_post, 7)
    assert len(reminded(by_post)) == 1


async def test_each_new_turn_has_its_own_clock_and_an_npcs_is_for_the_gms(by_post):
    await start(by_post)
    for _ in range(3):
        await hours_pass(by_post, 2)
        await by_post.gm.does("/fight next")
    assert reminded(by_post) == []
    await hours_pass(by_post, 3.1)
    assert reminded(by_post) == [f"Still waiting: Bandit 1's turn <@{by_post.gm.id}>"]


async def test_a_request_and_a_defend_name_only_those_still_awaited(by_post):
    asked = await by_post.gm.does("/degree ask attribute:Will")
    await by_post.gm.does("/degree attack character:Bandit 1 target:Oru")
    await by_post.ana.taps(asked, "Roll")
    await by_post.gm.does("/sheet away character:Kit")
    await hours_pass(by_post, 3.1)
    assert reminded(by_post) == [f"Still waiting: A roll from Oru; Defend, from Oru <@{by_post.bo.id}>"]
    card = by_post.channel.history()[-1]
    assert f"/{by_post.channel.id}/{asked.messages[0].id})" in raw_text_of(card)
    panel = Reply(await by_post.bo.member.click(card, label="Act"))
    assert {"Roll", "Defend"} <= set(panel.buttons)


async def test_nothing_that_was_settled_meanwhile_gets_one(by_post):
    gm = by_post.gm
    await gm.taps(await gm.does("/degree ask attribute:Will"), "Close")
    await gm.taps(await gm.does("/degree ask attribute:Will"), "Roll for the rest")
    await gm.does("/degree ask attribute:Will")
    await gm.does("/undo")
    await by_post.bo.taps(await gm.does("/degree attack character:Bandit 1 target:Oru"), "Defend")
    await start(by_post)
    await gm.does("/degree attack character:Bandit 1 target:Vex")
    await hours_pass(by_post, 2.9)
    await gm.does("/fight end")
    await hours_pass(by_post, 5)
    assert reminded(by_post) == []


@pytest.mark.parametrize("how", ["restored", "back", "revealed"])
async def test_what_opens_after_its_time_still_gets_one(by_post, how):
    gm = by_post.gm
    if how == "revealed":
        card = await gm.does("/degree attack character:Bandit 1 target:Vex visibility:secret")
    else:
        await gm.does("/degree ask attribute:Will who:Vex")
        card = await gm.does("/undo" if how == "restored" else "/sheet away character:Vex")
    await hours_pass(by_post, 4)
    assert reminded(by_post) == []
    await gm.taps(card, {"restored": "Restore", "back": "Undo", "revealed": "Reveal"}[how])
    await hours_pass(by_post, 9)
    assert len(reminded(by_post)) == 1


async def test_going_back_to_a_turn_brings_no_second_one(by_post):
    await start(by_post)
    for line in ("/fight next", "/fight end"):
        await hours_pass(by_post, 4)
        await by_post.gm.does(line)
        await by_post.gm.does("/undo")
    await hours_pass(by_post, 4)
    assert len(reminded(by_post)) == 1


async def test_setting_the_rule_digs_up_no_old_request(degree):
    await degree.gm.does("/degree ask attribute:Will")
    await hours_pass(degree, 15 * 24)
    await degree.gm.does("/campaign rules remind:3")
    await hours_pass(degree, 4)
    assert reminded(degree) == []


async def test_nothing_secret_gets_one(by_post):
    gm = by_post.gm
    await gm.does("/sheet create name:Shade like:Bandit 1 hidden:true")
    await gm.does("/degree attack character:Shade target:Oru")
    await gm.does("/degree attack character:Bandit 1 target:Oru visibility:secret")
    await gm.does("/degree attack character:Bandit 2 target:Oru")
    await gm.does("/sheet hide character:Bandit 2")
    await hours_pass(by_post, 4)
    assert reminded(by_post) == []


async def test_it_is_posted_where_the_request_was(by_post):
    backstage = await by_post.private_channel(by_post.gm, by_post.bo)
    thread = await simulator.open_thread(by_post.env, by_post.channel)
    await by_post.gm.does("/campaign bind name:Ashfall", channel=backstage)
    await by_post.gm.does("/degree ask attribute:Will who:Oru", channel=backstage)
    await by_post.gm.does("/degree ask attribute:Will who:Vex", channel=thread)
    await hours_pass(by_post, 4)
    assert reminded(by_post) == []
    assert reminded(by_post, backstage) == [f"Still waiting: A roll from Oru <@{by_post.bo.id}>"]
    assert reminded(by_post, thread) == [f"Still waiting: A roll from Vex <@{by_post.ana.id}>"]


async def test_the_rule_is_off_at_first_and_counts_from_when_a_thing_began(degree):
    await start(degree)
    await hours_pass(degree, 30)
    assert reminded(degree) == []
    await degree.gm.does("/campaign rules remind:24")
    await hours_pass(degree, 1)
    assert len(reminded(degree)) == 1
    await degree.gm.does("/fight next")
    await degree.gm.does("/campaign rules remind:0")
    await hours_pass(degree, 25)
    assert len(reminded(degree)) == 1


async def test_many_at_once_are_all_reminded_of(by_post):
    for _ in range(25):
        await by_post.gm.does("/degree ask attribute:Will who:Vex")
    await hours_pass(by_post, 3.2)
    cards = [message for message in by_post.channel.history() if "Still waiting" in message.content]
    assert sum(raw_text_of(card).count("discord.com/channels") for card in cards) == 25


async def test_a_channel_that_refuses_it_stops_nothing(by_post):
    await start(by_post)
    await simulator.deny(by_post.env, by_post.channel, send_messages=False)
    await hours_pass(by_post, 5)
    assert reminded(by_post) == []


@pytest.mark.on_postgresql_too
async def test_of_two_processes_that_look_at_once_only_one_takes_it(by_post):
    await start(by_post)
    later = now() + 4 * HOUR
    ours = by_post.bot.services.database
    [wake_up] = await ours.read(partial(reminders.wake_ups, until=later))
    take = partial(reminders.take_due, wake_up=wake_up, dice=by_post.dice, now=later)
    async with database_at(by_post.url) as theirs:
        taken = await asyncio.gather(*(one.write(wake_up.server_id, take) for one in (ours, theirs) * 3))
    assert sorted(map(len, taken)) == [0, 0, 0, 0, 0, 1]

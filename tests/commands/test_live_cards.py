"""Requests, and the cards of entries that are undone, change with no further tap."""

import pytest
from sqlalchemy import func, select

from bot.errors import StorageDown
from bot.play.live import live_cards
from bot.store.models import LiveCard
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.locks import write_lock
from tests.harness.reply import Reply, buttons_of, text_of
from tests.harness.waiting import until

pytestmark = pytest.mark.on_postgresql_too

HIT = "/reserve damage attribute:Strength amount:1 character:Vex"
SACRIFICE = "/effort roll tn:6 training:2d6"


@pytest.fixture(autouse=True)
async def party(table):
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    await table.bo.does("/sheet create name:Oru system:degree stats:Strength +1")


def is_undone(message):
    return text_of(message).startswith("Undone · ~~") and not buttons_of(message)


async def stored_message_ids(table):
    return await table.bot.services.database.read(
        lambda session: set(session.scalars(select(LiveCard.message_id)))
    )


@pytest.mark.on_postgresql_too
async def test_a_request_follows_its_characters_and_its_answers(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    asked = await gm.does("/degree ask attribute:Strength")
    await table.restart()
    for person, line, shown in [
        (ana, "/sheet rename name:Vexa", "Vexa: still to roll"),
        (gm, "/sheet away character:Oru", "Oru: away"),
        (gm, "/undo", "0 of 2 rolled"),
        (bo, "/sheet leave", "Oru: left"),
        (bo, "/sheet use", "Oru: still to roll"),
    ]:
        assert shown not in asked
        await person.does(line)
        assert shown in asked, line
    [_, rolled] = (await ana.taps(asked, "Roll", dice=LUCK[5])).messages
    assert "1 of 2 rolled" in asked
    await gm.does("/undo")
    assert "Vexa: still to roll" in asked
    assert is_undone(rolled)
    await bo.taps(await bo("/sheet delete"), "Delete")
    assert "Oru: deleted" in asked
    await ana.taps(await ana("/forget"), "Delete")
    assert "Vex" not in asked


async def test_a_request_that_is_undone_loses_its_buttons_until_it_is_restored(table):
    asked = await table.gm.does("/degree ask attribute:Strength")
    before = asked.text, asked.buttons
    undone = await table.gm.does("/undo")
    assert is_undone(asked.messages[0])
    await table.ana.cannot_tap(asked, "Roll", "undone")
    await table.gm.taps(undone, "Restore")
    assert (asked.text, asked.buttons) == before


@pytest.mark.parametrize("how", ["button", "command", "command after a restart"])
@pytest.mark.parametrize(
    ("line", "dice"),
    [
        (HIT, ()),
        ("/turn next", ()),
        ("/degree test attribute:Strength character:Vex", LUCK[-9]),
        ("/sheet set character:Vex stats:Will +2", ()),
        ("/sheet create name:Ogre system:degree npc:true", ()),  # whose card is private
    ],
)
async def test_an_undone_card_is_marked_and_comes_back_as_it_was(table, how, line, dice):
    done = await table.gm.does(line, dice=dice)
    card, before = done.messages[0], (done.text, done.buttons)
    if how.endswith("restart"):
        await table.restart()
    undone = await (table.gm.taps(done, "Undo") if how == "button" else table.gm.does("/undo"))
    if card.ephemeral and how.endswith("restart"):  # only the interaction that sent it could edit it
        await table.gm.cannot_tap(done, "Undo", "already undone")
        return
    assert is_undone(card)
    undo_card = undone.holding("Restore")
    await table.gm.taps(undone, "Restore")
    assert (done.text, done.buttons) == before
    assert text_of(undo_card).startswith("Reversed")
    assert not buttons_of(undo_card)


async def test_a_sacrifice_gets_its_buttons_back(table):
    rolled = await table.cy.does(SACRIFICE, dice=(1, 6, 1))
    before = rolled.text, rolled.buttons
    await table.cy.taps(rolled, "Fail")
    assert "Chose to fail" in rolled
    await table.gm.does("/undo")
    assert (rolled.text, rolled.buttons) == before
    await table.cy.taps(rolled, "Succeed at a cost")
    assert "at a cost, which" in rolled


async def test_a_secret_stays_one_when_its_cards_are_redrawn(table):
    await table.gm.does("/sheet create name:Shade system:degree npc:true")
    secret = await table.ana.does("/degree test attribute:Strength visibility:secret", dice=LUCK[-9])
    await table.gm.does("/undo")
    assert all(map(is_undone, secret.messages))
    assert "Failure" in secret.private
    assert "Failure" not in secret.public

    rolled = await table.gm.does("/degree test attribute:Strength character:Shade", dice=LUCK[-9])
    await table.gm.does("/sheet hide character:Shade")
    await table.gm.does("/sheet rename character:Shade name:Traitor")
    await table.gm.does(f"/undo entry:{rolled.number}")
    assert "Traitor" not in rolled.public


async def test_a_former_gms_private_card_is_not_redrawn_with_new_secrets(table):
    await table.gm.does("/campaign gm member:@cy")
    made = await table.cy.does("/sheet create name:Shade system:degree hidden:true")
    hit = await table.cy.does("/reserve damage attribute:Will amount:1 character:Shade")
    await table.gm.does("/campaign gm member:@cy remove:true")
    await table.gm.does("/sheet rename character:Shade name:Traitor")
    await table.gm.does(f"/undo entry:{hit.number}")
    assert "Traitor" not in made.text + hit.text


@pytest.mark.on_postgresql_too
async def test_a_card_too_old_to_be_followed_is_marked_by_its_own_button(table, monkeypatch):
    monkeypatch.setattr("bot.play.live.live_cards.ENTRIES_FOLLOWED", 2)
    old = await table.bo.does("/reserve damage attribute:Strength amount:1")
    for _ in range(3):
        await table.restart()
        await table.gm.does(HIT)
    await table.restart()
    count = select(func.count()).select_from(LiveCard)
    assert await table.bot.services.database.read(lambda session: session.scalar(count)) == 2
    await table.gm.taps(old, "Undo")
    assert is_undone(old.messages[0])


async def test_a_public_card_is_stored_as_soon_as_it_is_sent(table):
    before = await stored_message_ids(table)
    secret = await table.ana.does("/degree test attribute:Strength visibility:secret", dice=LUCK[-4])
    [public] = [message for message in secret.messages if not message.ephemeral]
    assert await stored_message_ids(table) == before | {public.id}
    assert await table.bot.services.database.read(live_cards.stale_subjects) == []


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize("stops_before_the_edit", [False, True])
async def test_a_card_that_is_undone_before_it_is_stored_is_still_marked(table, stops_before_the_edit):
    if stops_before_the_edit:
        table.env.inject_error("PATCH", "/channels/*/messages/*", status=503, times=3)  # every try
    hit, hit_payload = table.gm.run_later(HIT)
    _, undo_payload = table.gm.run_later("/undo")
    async with write_lock(table.url, table.guild.id):  # so that the undo queues ahead of the card's row
        simulator.emit(table.env, [hit_payload, undo_payload])
        await until(lambda: len(table.bot.services.in_hand) == 2)
    await table.env.settle()
    [card] = Reply(hit).messages
    if stops_before_the_edit:
        assert not is_undone(card)
        await table.restart()
    assert is_undone(card)


@pytest.mark.parametrize("failures", [1, 4], ids=["at a retry", "when the bot stops"])
async def test_a_card_that_the_database_missed_is_stored_later(table, monkeypatch, failures):
    add, outages = live_cards.add, [StorageDown("Out of reach")] * failures

    def add_unless_down(*arguments, **options):
        if outages:
            raise outages.pop()
        add(*arguments, **options)

    monkeypatch.setattr(live_cards, "add", add_unless_down)
    [card] = (await table.gm.does(HIT)).messages
    assert (card.id in await stored_message_ids(table)) == (failures == 1)
    await table.restart()
    await table.gm.does("/undo")
    assert is_undone(card)


async def test_cards_change_by_their_own_token_where_the_bot_cannot_see(table):
    await simulator.deny(table.env, table.channel, view_channel=False)
    asked, hit = await table.gm.does("/degree ask attribute:Strength"), await table.gm.does(HIT)
    await table.gm.does("/undo")
    await table.ana.does("/sheet rename name:Vexa")
    assert is_undone(hit.messages[0])
    assert "Vexa" in asked
    later = await table.gm.does("/reserve damage attribute:Will amount:1 character:Oru")
    await table.restart()
    await table.gm.taps(later, "Undo")
    assert is_undone(later.messages[0])

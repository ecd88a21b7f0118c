"""A bot process on a network that delays, reorders and fails: each live card ends equal to the database."""

import asyncio
import random
import re

import pytest
from aiohttp import web
from sqlalchemy import select

from bot.cogs.live.kinds import draw_card
from bot.play.live import live_cards
from bot.records.live import Subject
from bot.store.connect import database_at
from bot.store.models import LiveCard
from tests.harness import launcher, simulator, strict
from tests.harness.host import exit_code
from tests.harness.reply import buttons_of, text_of
from tests.harness.waiting import until
from tests.operations import steady_launcher

PARTY = [f"Hero {letter}" for letter in "ABCDEFGHIJKL"]


class BadNetwork:
    """Delays every request and its reply. Fails some edits and answers, before or after they take effect."""

    def __init__(self, request_card):
        self.failed = 0
        self.no_edits = False
        self.counts_shown = []  # by the request's card, after each request
        self._request_card = request_card
        self._delays = random.Random(14)
        self._fates = random.Random(14)  # apart, so that the order of requests does not alter how many fail
        self._spared = set()  # paths that have just failed, so that no retry waits for long

    async def __call__(self, method, path, carry_out):
        if self.no_edits and method == "PATCH":
            return web.Response(status=503)
        fate = self._choose_fate(method, path)
        await self._delay()
        response = None if fate == "request lost" else carry_out()
        self.counts_shown.append(int(re.search(r"(\d+) of \d+ rolled", text_of(self._request_card))[1]))
        await self._delay()
        return response if fate == "delivered" else web.Response(status=503)

    async def _delay(self):
        await asyncio.sleep(self._delays.uniform(0, 0.03))

    def _choose_fate(self, method, path):
        may_fail = method == "PATCH" or path.endswith("callback")
        if not may_fail or path in self._spared:
            self._spared.discard(path)
            return "delivered"
        [fate] = self._fates.choices(["delivered", "request lost", "reply lost"], weights=[70, 15, 15])
        if fate != "delivered":
            self.failed += 1
            self._spared.add(path)
        return fate


async def card_of(discord, name, **options):
    await discord.answer(result := await discord.send(discord.prepare(name, **options)))
    return result.response


async def start_a_fight(discord):
    """Returns its tracker."""
    result = await discord.send(discord.prepare("fight start", who="Ogre"))

    def trackers():
        return [card for card in (result.response, *result.followups) if card and "Next" in buttons_of(card)]

    await until(trackers)
    return trackers()[0]


def tap(discord, card, label):
    return simulator.click(discord, discord.owner, discord.channel, card, buttons_of(card)[label])


async def at_once(discord, pending):
    results = [await discord.send(each) for each in pending]
    await until(lambda: all(result.acknowledged for result in results))


def drawn_afresh(session):
    """The title, lines and buttons that each stored card should have, by its message."""
    cards = {}
    for row in session.scalars(select(LiveCard)):
        for place, table in live_cards.tables(
            session, row.server_id, Subject(row.campaign_id, row.number), [], None
        ):
            card = draw_card(table, place).card
            cards[place.message_id] = (
                card.title,
                "\n".join(card.lines),
                [button.label for button in card.buttons],
            )
    return cards


@pytest.mark.on_postgresql_too
async def test_every_live_card_ends_equal_to_the_database(discord, host, migrated_url, monkeypatch):
    monkeypatch.setattr(launcher, "run", steady_launcher.run)
    process = await host.start(migrated_url)
    for name in PARTY:
        await discord.run("sheet create", name_=name, system="degree", stats="Strength +3, Will +1")
    board, request = (
        await card_of(discord, "reserve board"),
        await card_of(discord, "degree ask", attribute="Will"),
    )
    hits = [
        await card_of(discord, "reserve damage", character=name, attribute="Strength", amount=2)
        for name in PARTY
    ]
    await discord.run("sheet create", name_="Ogre", system="degree", npc=True)
    tracker = await start_a_fight(discord)
    discord.network = network = BadNetwork(request)

    def hit(name):
        return discord.prepare("reserve damage", character=name, attribute="Strength", amount=1)

    for half in (slice(0, 6), slice(6, 12)):
        rolls = [tap(discord, request, "Roll") for _ in PARTY[half]]
        await at_once(discord, [*rolls, *(tap(discord, card, "Undo") for card in hits[half][:3])])
        turns = [tap(discord, tracker, "Next"), *(discord.prepare("fight next") for _ in range(6))]
        await at_once(discord, [*turns, *(hit(name) for name in PARTY[half])])
    undone = [card for at, card in enumerate(hits) if at % 6 < 3]

    def strength(points):
        return text_of(board).count(f"Strength +3 (max +3) · reserve {points}/10")

    await until(lambda: "12 of 12 rolled" in text_of(request) and (strength(9), strength(7)) == (6, 6))
    await until(lambda: all(text_of(card).startswith("Undone") and not card.components for card in undone))
    assert network.failed >= 5
    assert network.counts_shown == sorted(network.counts_shown)  # it never stepped back

    # A change that no edit has shown when the process is killed.
    network.no_edits = True
    await at_once(discord, [discord.prepare("sheet rename", character=PARTY[-1], name_="Renamed")])
    process.kill()
    await exit_code(process)
    assert not any("Renamed" in text_of(card) for card in (board, request, tracker))
    discord.network = None
    process = await host.start(migrated_url)
    await until(lambda: all("Renamed" in text_of(card) for card in (board, request, tracker)))
    process.terminate()
    assert await exit_code(process) == 0

    database = database_at(migrated_url)
    try:
        expected, stale = await database.read(drawn_afresh), await database.read(live_cards.stale_subjects)
    finally:
        await database.close()
    assert stale == []
    assert all(card.id in expected for card in hits)  # the process that sent them was killed
    for card in (board, request, tracker, *undone):
        title, lines, labels = expected[card.id]
        assert card.embeds[0].title == title
        assert (card.embeds[0].description, list(buttons_of(card))) == (lines, labels)
    assert "ERROR" not in host.log
    assert not strict.watch(discord.backend).breaches

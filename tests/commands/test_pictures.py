"""Dice as pictures, and as text wherever a picture can't be had."""

import re
from io import BytesIO

import pytest
from PIL import Image, ImageChops, ImageStat

from bot.ui.pictures import dice_drawing
from bot.ui.pictures.dice_pictures import NAMES, PICTURES
from tests.harness.dice import LUCK

EMOJIS = "/applications/*/emojis"
ROLLS = [
    ("/flux check", (6, 1, 3, 5, 3), "d6_6_hit d6_1_miss_added d6_3_added d6_5_hit d6_3"),
    ("/degree test attribute:1", (6, 2, 1, 4), "d6_6 d6_2 d6_1 d6_4"),
    ("/effort roll tn:6 talent:d12 training:2d6", (11, 6, 2), "die_11_hit d6_6_hit d6_2_miss"),
    ("/roll dice:4d6kh3+2", (4, 2, 4, 5), "d6_4 d6_2_dropped d6_4 d6_5"),
    ("/roll dice:d20 adv", (3, 18), "die_3_dropped die_18"),
    ("/roll dice:2d8!", (8, 2, 5), "die_8 die_2 die_5_added"),
    ("/roll dice:3d10>=8", (8, 2, 10), "die_8_hit die_2_miss die_10_hit"),
    ("/roll dice:d100+d4+2dF", (17, 3, 1, 3), "die_3"),
]


@pytest.fixture(autouse=True)
def drawn_once(monkeypatch):
    image = dice_drawing.png(PICTURES[0])
    monkeypatch.setattr("bot.cogs.pictures._draw", lambda picture: image)


def pictures(reply):
    return " ".join(re.findall(r"<:(\w+):\d+>", reply.text))


def uploads(table):
    return sum(r.method == "POST" and r.path.endswith("/emojis") for r in table.env.backend.http_requests)


async def test_only_the_dice_change_and_the_log_stays_text(table):
    texts = [await table.ana.does(line, dice=dice) for line, dice, _ in ROLLS]
    await table.restart(pictures=True)
    for (line, dice, expected), text in zip(ROLLS, texts, strict=True):
        rolled = await table.ana.does(line, dice=dice)
        assert (pictures(rolled), pictures(text), rolled.title) == (expected, "", text.title)
    assert "(17) + <:die_3:" in rolled
    assert "🎲 (57) = 57" in await table.ana("/roll dice:d100", dice=[57])
    assert not pictures(await table.ana("/log"))
    assert b"<:" not in (await (await table.gm("/campaign export")).files())["log.csv"]


async def test_they_are_uploaded_once_and_again_only_if_deleted(table):
    await table.restart(pictures=True)
    await table.restart(pictures=True)
    stored = table.env.backend.application_emojis
    assert (uploads(table), [emoji.name for emoji in stored.values()]) == (len(NAMES), NAMES)
    del stored[next(iter(stored))]
    await table.env.advance_time(3_600)
    assert uploads(table) == len(NAMES) + 1
    assert sorted(emoji.name for emoji in stored.values()) == sorted(NAMES)


@pytest.mark.parametrize(("status", "code", "times"), [(400, 50035, 1), (400, 50138, 5), (503, 0, 2)])
async def test_a_picture_that_is_refused_does_not_hold_back_the_rest(table, status, code, times):
    table.env.inject_error("POST", EMOJIS, status=status, code=code, times=times)
    await table.restart(pictures=True)
    stored = table.env.backend.application_emojis
    assert [emoji.name for emoji in stored.values()] == NAMES[times:]
    await table.env.advance_time(3_600)
    assert sorted(emoji.name for emoji in stored.values()) == sorted(NAMES)


@pytest.mark.parametrize(("status", "code", "tries"), [(400, 30008, 1), (503, 0, 3)], ids=["full", "down"])
async def test_uploads_stop_when_none_can_succeed(table, status, code, tries):
    table.env.inject_error("POST", EMOJIS, status=status, code=code, times=None)
    await table.restart(pictures=True)
    assert uploads(table) == tries


@pytest.mark.parametrize(("method", "times"), [("GET", 1), ("POST", 3)])
async def test_text_is_used_until_an_upload_succeeds(table, method, times):
    table.env.backend.create_application_emoji("d6_1")  # one of a card's pictures is not enough
    table.env.inject_error(method, EMOJIS, status=503, times=times)
    await table.restart(pictures=True)
    assert "🎲 (6 + 1) − (1 + 1) = +5" in await table.ana("/degree test attribute:1", dice=LUCK[5])
    await table.env.advance_time(3_600)
    assert pictures(await table.ana("/degree test attribute:1", dice=LUCK[5])) == "d6_6 d6_1 d6_1 d6_1"


async def test_a_card_that_would_grow_too_long_is_the_text_card(table):
    line, dice = "/roll dice:100d6!", [6] * 100 + [1] * 100
    text = await table.ana.does(line, dice=dice)
    await table.restart(pictures=True)
    assert (await table.ana.does(line, dice=dice)).text == text.text.replace("#1", "#2")


async def test_a_redrawn_card_keeps_them_and_a_note_cannot_make_one(table):
    await table.restart(pictures=True)
    await table.ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    rolled = await table.ana.does("/degree test attribute:Strength note:d6_2 :d6_2:", dice=LUCK[-5])
    await table.gm.does("/undo")
    assert "Undone" in rolled.title
    assert pictures(rolled) == "d6_1 d6_1 d6_6 d6_1"


def test_each_is_an_emoji_that_discord_takes():
    assert len(set(NAMES)) == len(PICTURES)
    assert all(re.fullmatch(r"\w{2,32}", name) for name in NAMES)
    images = {dice_drawing.png(picture) for picture in PICTURES}
    assert len(images) == len(PICTURES)
    assert all(len(data) < 256 * 1024 and Image.open(BytesIO(data)).size == (128, 128) for data in images)


@pytest.mark.parametrize("theme", ["#2B2D31", "#F2F3F5"])
def test_the_looks_differ_without_colour_at_the_size_of_text(theme):
    def grey(picture):
        drawn = Image.open(BytesIO(dice_drawing.png(picture)))
        return (
            Image.alpha_composite(Image.new("RGBA", drawn.size, theme), drawn).convert("L").resize((22, 22))
        )

    looks = [grey(picture) for picture in PICTURES if picture.is_square and picture.face == 4]
    assert len(looks) == 7
    for at, one in enumerate(looks):
        for other in looks[:at]:
            differing = ImageChops.difference(one, other).point(lambda gap: gap > 50)
            assert ImageStat.Stat(differing).sum[0] >= 10  # pixels

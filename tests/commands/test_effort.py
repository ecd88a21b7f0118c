"""Effort from a sheet, Supernal tags and the Sacrifice."""

import pytest

IVY = (
    "talent Skills d10, Lockpicking (Skills) 2d8 with Agility and Picks, Swordplay (Martial) Apprentice, "
    "quality Agility +2, quality Clumsy -1, tool Picks +1"
)
SWORD = "/effort roll tn:6 ability:Swordplay"
DAY = 24 * 60 * 60


@pytest.fixture
async def heist(table):
    await table.ana.does(f"/sheet create name:Ivy system:effort stats:{IVY}")
    return table


async def test_each_option_of_a_roll(heist):
    for options, faces, sides, verdict in [
        ("ability:lock", (5, 4, 1), [10, 8, 8], "Success · 2 Effort"),
        ("ability:lock quality:0", (5, 4, 1), [10, 8, 8], "Sacrifice · 1 Effort"),
        ("ability:lock quality:0 tool:0", (5, 4, 1), [10, 8, 8], "Botch · 0 Effort"),
        ("ability:sword quality:agi tool:3", (4, 3, 6), [8, 6, 6], "Triumph · 3 Effort"),
        ("ability:sword quality:Clumsy", (6, 6, 6), [8, 6, 6], "Triumph · 3 Effort"),
        ("ability:sword talent:d12 training:Master", (12, 6, 5), [12, 12, 12], "Success · 2 Effort"),
        ("ability:Juggling category:skills", (6, 2, 2), [10, 2, 2], "Sacrifice · 1 Effort"),
        ("category:Martial training:3", (1, 8, 8), [8, 8, 8], "Success · 2 Effort"),
    ]:
        reply = await heist.ana(f"/effort roll tn:6 {options}", dice=faces)
        assert (reply.title, heist.dice.drawn[-3:], "Ivy" in reply.public) == (verdict, sides, True), options
        assert ("Clumsy −1" in reply) == ("Clumsy" in options)

    plain = await heist.ana("/effort roll tn:6 talent:d4 training:2d4 quality:2 note:quietly", dice=(4, 1, 1))
    assert plain.title == "Sacrifice · 1 Effort"
    assert "no sheet" in plain
    assert "quietly" in plain


async def test_a_typo_is_no_untrained_attempt_even_with_a_category(heist):
    line = "/effort roll tn:6 ability:Swrodplay category:Martial"
    await heist.ana.is_refused(line, "Did you mean Swordplay", "training:untrained")
    await heist.ana.does(f"{line} training:untrained", dice=(1, 1, 1))
    assert heist.dice.drawn[-3:] == [8, 2, 2]


async def test_bad_input_rolls_nothing(heist):
    for options, word in [
        ("tn:0 ability:lock", "30"),
        ("tn:31 ability:lock", "30"),
        ("tn:6", "ability"),
        ("tn:6 ability:Lokpicking", "Lockpicking"),
        ("tn:6 ability:Lockpicking category:Martial", "Skills"),
        ("tn:6 ability:Juggling category:Circus", "Skills"),
        ("tn:6 ability:Hex category:Anima", "untrained"),
        ("tn:6 ability:Hex category:Gifts", "Gifted"),
        ("tn:6 category:Source training:untrained", "untrained"),
        ("tn:6 ability:Hex category:Anima force:true", "GM"),
        ("tn:6 ability:lock quality:Luck", "Agility"),
        ("tn:6 ability:lock tool:21", "+20"),
        ("tn:6 ability:lock talent:d20", "d12"),
        ("tn:6 ability:lock training:6", "Master"),
        ("tn:6 ability:lock supernal:true", "/effort tag"),
    ]:
        await heist.ana.is_refused(f"/effort roll {options}", word)
    await heist.bo.is_refused(f"{SWORD} character:Ivy", "owner")
    forced = "/effort roll tn:2 ability:Hex category:Anima character:Ivy force:true"
    assert (await heist.gm(forced, dice=(2, 2, 1))).title == "Success · 2 Effort"


async def test_a_request_never_takes_a_longer_ability_for_the_one_it_names(heist):
    await heist.bo.does("/sheet create name:Rook system:effort stats:Sword (Martial) Master")
    asked = await heist.gm("/effort ask ability:Sword tn:6 category:Martial")
    await heist.ana.taps(asked, "Roll", dice=(1, 1, 1))
    assert heist.dice.drawn == [8, 2, 2]


@pytest.mark.on_postgresql_too
async def test_a_supernal_tag_is_spent_unless_kept(heist):
    ana, drawn = heist.ana, heist.dice.drawn
    await ana.does("/effort tag count:3")
    await ana.does("/effort tag count:-2")
    for count in (0, -2, 100, 2**53 - 1):
        await ana.is_refused(f"/effort tag count:{count}", "1 Supernal tag")

    await ana.does(f"{SWORD} supernal:false", dice=(1, 1, 1))
    await ana.does("/effort roll tn:6 training:2 supernal:true", dice=(20, 6, 6))
    assert "0 tags left" in await ana(SWORD, dice=(1, 1, 1))
    await ana.does(SWORD, dice=(1, 1, 1))
    assert drawn[::3] == [8, 20, 20, 8]


async def test_a_sacrifice_is_decided_once_by_its_player_days_later(heist):
    ana = heist.ana
    card = await heist.gm(f"{SWORD} character:Ivy", dice=(6, 1, 1))
    assert card.buttons == ["Fail", "Succeed at a cost", "Again"]
    await heist.bo.cannot_tap(card, "Fail", "player")
    await heist.env.advance_time(3 * DAY)
    await heist.restart()

    stale = ana.tap_later(card, "Fail")
    await ana.taps(card, "Succeed at a cost")
    [second] = await heist.deliver(stale)
    assert "already decided" in second.refusal
    assert (card.title, card.buttons) == ("Sacrifice · 1 Effort", ["Again"])
    assert "Chose to succeed" in card


async def test_a_gm_may_decide_a_sacrifice_with_or_without_a_sheet(heist):
    for line in (SWORD, "/effort roll tn:6 training:2"):
        card = await heist.ana(line, dice=(6, 1, 1))
        await heist.bo.cannot_tap(card, "Fail")
        await heist.gm.taps(card, "Fail")
        assert "Chose to fail" in card

"""Again."""

import pytest

from tests.fights import cast
from tests.harness.dice import LUCK

ROLLS = {
    "flux": [
        "/roll dice:2#d20+att adv to hit; -d6 * (Defense - 1) # of Will; 6d10!>=8 note:leap",
        "/flux check need:2 dice:1 bonus:-1 effects:harm explode:none free:true",
        "/flux contest power:att + init against:9 free:true roll:true",
        "/flux contest power:att target:Bandit 1 against:end free:true",
        "/flux attack target:Bandit 1 free:true need:3 dice:1",
    ],
    "degree": [
        "/degree test attribute:dex skill:fire modifier:4 reason:braced",
        "/degree test attribute:0 skill:-0",
        "/degree contest attribute:str target:Bandit 1 against:Agility modifier:1",
    ],
    "effort": [
        "/effort roll tn:3 ability:sw quality:agi tool:1",
        "/effort roll tn:3 ability:Juggling category:Skills talent:d8",
        "/effort roll tn:3 talent:d8 training:2d6",
        "/effort save tn:3 quality:agi",
        "/effort attack target:Bandit 1 ability:dod",
    ],
}


def said(reply):
    assert not reply.refusal
    return reply.text.replace(f"#{reply.number}", "")


@pytest.mark.parametrize("system", ROLLS)
async def test_every_kind_of_roll_comes_again_and_saves_with_its_options(table, monkeypatch, system):
    await cast.start(table, system)
    monkeypatch.setattr(table.dice, "randint", lambda low, high: min(high, 3))
    for at, line in enumerate(ROLLS[system]):
        first = await table.ana.does(line)
        await table.ana.does(f"/saved add name:Roll {at}")
        assert said(await table.ana.taps(first, "Again")) == said(first)
        assert said(await table.ana.does(f"/saved roll name:Roll {at}")) == said(first)


async def test_it_reads_the_sheet_as_it_is_now_and_never_another_stat(table):
    ana, table.dice.free = table.ana, True
    await ana.does("/sheet create name:Vex system:degree stats:Strength 3, skill Climb +1")
    test, dice = await ana.does("/degree test attribute:str skill:cl"), await ana.does("/roll dice:d6+cli")
    await ana.does("/sheet set stats:skill Climb +2, skill Cliff Diving +3, skill Climbing +4")
    await ana.does("/sheet rename name:Nova")
    await table.restart()
    assert "Climb +2" in await ana.taps(test, "Again")
    assert "Total 3" in await ana.taps(dice, "Again", dice=(1,))
    await ana.does("/sheet remove stat:Climb")
    await ana.cannot_tap(test, "Again", "Nova's sheet has no Climb")
    await ana.cannot_tap(dice, "Again", "Nova's sheet", "Climb")


async def test_the_target_is_the_same_character_whatever_it_is_called(table):
    gm, ana, table.dice.free = table.gm, table.ana, True
    await cast.seat(table, "flux")
    card = await ana.does("/flux contest power:Attack target:Bandit 1")
    await gm.does("/sheet rename character:Bandit 1 name:Chief")
    await gm.does("/sheet rename character:Bandit 2 name:Bandit 1")
    assert "Chief" in await ana.taps(card, "Again")
    await gm.does("/sheet hide character:Chief")
    hidden = await ana.cannot_tap(card, "Again", "target is no longer here")
    await gm.taps(await gm("/sheet delete character:Chief"), "Delete")
    assert (await ana.cannot_tap(card, "Again")).text == hidden.text


async def test_a_secret_stays_secret(table):
    ana, gm = table.ana, table.gm
    for visibility in ("secret", "blind"):
        card = await ana.does(f"/roll dice:d100 visibility:{visibility} note:Foxglove", dice=(1,))
        assert card.holding("Again").ephemeral
        again = await ana.taps(card, "Again", dice=(77,))
        assert visibility in again.public.lower()
        assert "Foxglove" not in again.public
        assert ("Total 77" in again) == (visibility == "secret")
    assert not (
        await gm.taps(await gm("/roll dice:d6 visibility:secret", dice=(1,)), "Again", dice=(1,))
    ).public


async def test_what_a_gm_allowed_or_typed_does_not_pass_to_the_player(table):
    gm, ana = table.gm, table.ana
    await cast.seat(table, "flux")
    await ana.does("/sheet create name:Vex system:degree")
    waived = await gm.does("/degree test attribute:Will character:Vex damage:false", dice=LUCK[-3])
    assert "reserve 7/10" in await ana.taps(waived, "Again", dice=LUCK[-3])
    table.dice.free = True
    assert "Forced" not in await gm.taps(await gm("/flux check character:Cleo force:true"), "Again")
    typed = await gm.does("/flux contest character:Cleo power:Attack target:Bandit 1 against:20")
    await ana.cannot_tap(typed, "Again", "only a GM")


async def test_a_boost_is_paid_again_and_a_tag_spent_only_if_one_was_asked_for(table):
    ana, table.dice.free = table.ana, True
    await cast.seat(table, "effort")
    boosted = await ana.does("/effort roll tn:2 ability:Dodge boost:1 pool:mi")
    await ana.does("/effort tag count:2")
    assert "Mind 1/3" in await ana.taps(boosted, "Again")
    assert 20 not in table.dice.drawn
    by_default = await ana.does("/effort roll tn:2 ability:Dodge")
    await ana.taps(by_default, "Again")
    assert table.dice.drawn.count(20) == 1
    await ana.does("/effort tag count:1")
    asked_for = await ana.does("/effort roll tn:2 ability:Dodge supernal:true")
    await ana.taps(asked_for, "Again")
    assert table.dice.drawn.count(20) == 3
    await ana.cannot_tap(asked_for, "Again", "no Supernal tag")
    await ana.taps(boosted, "Again")
    refused = await ana.cannot_tap(boosted, "Again", "0 points of Mind", "use /effort roll or /play")
    assert "option" not in refused


async def test_an_untrained_attempt_uses_the_ability_once_it_is_learned(table):
    ana, table.dice.free = table.ana, True
    await cast.seat(table, "effort")
    card = await ana.does("/effort roll tn:4 ability:Swim category:Skills")
    for learned, sides in (("Swim Like a Fish (Skills) 2d6", 2), ("Swim (Martial) 2d10", 10)):
        await ana.does(f"/sheet set stats:{learned}")
        await ana.taps(card, "Again")
        assert table.dice.drawn[-1] == sides


async def test_answers_and_defend_have_none_and_cannot_be_saved(table):
    gm, ana, table.dice.free = table.gm, table.ana, True
    await cast.seat(table, "degree")
    answered = await ana.taps(await gm("/degree ask attribute:Will"), "Roll")
    assert "Again" not in answered.buttons
    await ana.is_refused("/saved add name:A", "can't be repeated or saved")
    attack = await gm.does("/degree attack character:Bandit 1 target:Vex")
    assert "Again" not in attack.buttons
    assert "Again" not in (await ana.taps(attack, "Defend")).buttons + attack.buttons
    await ana.is_refused("/saved add name:A", "can't be repeated or saved")
    await gm.does("/saved add name:Club")
    assert "Defend" in (await gm.does("/saved roll name:Club character:Bandit 2")).buttons


async def test_outside_a_server_the_button_holds_the_roll(table):
    ana, table.dice.free = table.ana, True
    for line in ("/roll dice:2d6+3 note:a: b", "/flux contest power:9 against:5", "/effort save tn:3"):
        assert "Again" in (await ana.in_dm(line)).buttons
    card = await ana.in_dm("/effort roll tn:6 talent:d8 training:2d6", dice=(8, 1, 1))
    table.dice.script(8, 6, 6)
    again = await ana.member.user.click(card.holding("Again"), label="Again")
    assert "Triumph" in again.response.embeds[0].title
    await ana.member.user.click(card.holding("Fail"), label="Fail")
    assert card.buttons == ["Again"]
    assert not (await ana.in_dm(f"/roll dice:d6 note:{'long ' * 20}")).buttons

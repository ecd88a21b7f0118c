import pytest
from sqlalchemy import event

from bot.play.recaps import sessions
from bot.store.models import EntryRow
from tests.campaign.clock import hours_pass
from tests.harness import simulator
from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of


@pytest.fixture
async def evening(degree):
    """A session begins, some time after the characters were made."""
    await hours_pass(degree, 7)
    return degree


async def recap(table, options="", **where):
    """All that the card says, with the words of its chart."""
    reply = await table.ana.does(f"/recap {options}".strip(), **where)
    assert not reply.private
    return "\n".join([reply.text, *(file.description for file in reply.messages[0].attachments)])


@pytest.mark.on_postgresql_too
async def test_it_tells_the_evening(evening):
    gm, ana, bo = evening.gm, evening.ana, evening.bo
    await ana.does("/degree test attribute:Strength modifier:-3 skill:-4 note:the jammed door", dice=LUCK[6])
    await ana.does("/degree test attribute:Strength", dice=LUCK[-7])
    await ana.does("/degree test attribute:Strength skill:Firearms modifier:-2", dice=LUCK[-3])
    await bo.does("/degree test attribute:Will", dice=LUCK[-2])
    await gm.does("/fight start who:2 Bandit")
    await gm.does("/reserve damage character:Oru attribute:Endurance amount:12 bleed:2")
    await gm.does("/reserve damage character:Bandit 5 attribute:Endurance amount:99")
    await gm.does("/turn next count:2")
    await hours_pass(evening, 2.5)
    await gm.does("/fight end")
    await gm.does("/rest")
    await gm.does("/counter name:XP amount:15 who:Vex")
    await ana.does("/sheet raise stat:Strength pay:10 XP")
    await ana.does("/sheet raise stat:Firearms by:-1")
    await gm.does("/counter name:Ritual amount:2 shared:true")

    lines = (await recap(evening)).splitlines()
    assert lines[0] == "Recap of Ashfall: 4 rolls, 1 fight and 1 rest"
    assert lines[2].endswith("2 h 30 min")
    assert lines[3:] == [
        "Played by ana, bo and gm",
        "⚔️ Bandit × 2 · 3 rounds · 1 down",
        "🍀 Least likely success",
        "└ Vex's Strength · 15.9% · “the jammed door”",
        "💥 Least likely failure",
        "└ Vex's Strength · 15.9%",
        "⏳ Ritual 2 (+2)",
        "🩸 Still bleeding: Oru's Endurance (2 a turn)",
        "### The party",
        "Vex · Reserves ±0, at worst −5",
        "└ Made 1 of 3 rolls",
        "└ Failed: Strength · Strength (Firearms)",
        "└ XP 5 (+15, −10)",
        "└ Strength +3 → +4 · Firearms +1 → 0",
        "Oru · Reserves −16, at worst −18, bled",
        "└ Failed: Will",
        "└ Endurance 16 lost",
        "Also there: Kit",
        "From what was done in public",
        "Chart of health through the session, with 1 fight and 1 rest marked. "
        "Vex: Reserves ±0, at worst −5. Oru: Reserves −16, at worst −18, bled.",
    ]


async def test_pools_a_raised_formula_and_rolls_with_an_npc(flux):
    await hours_pass(flux, 7)
    await flux.gm.does("/reserve damage character:Nia attribute:HP amount:21")
    await flux.gm.does("/reserve heal character:Nia amount:10")
    await flux.cy.does("/reserve damage attribute:Ammo amount:5")
    await flux.gm.does("/flux contest power:Attack character:Bandit 1 target:Matt", dice=(2, 2, 2))
    await flux.bo.does("/flux contest power:Attack target:Bandit 1", dice=(2, 2, 2))
    await flux.ana.does("/sheet raise stat:HP by:3")
    told = await recap(flux)
    assert "Nia · HP 30 → 9 → 19\n└ Ammo 12 → 7" in told
    assert "Matt\n└ Failed: Attack\n" in told
    assert "Cleo\n└ Max HP +3\n" in told
    assert "Least likely" not in told, "A chance against an NPC would give its numbers away"


async def test_a_failed_defense_is_the_defenders(evening):
    attack = await evening.gm.does("/degree attack character:Bandit 1 target:Oru")
    await evening.bo.taps(attack, "Defend", dice=(*LUCK[2], *LUCK[-4], 5))
    assert "Oru · Reserves −8\n└ Failed: Agility\n└ Agility 3 lost · Endurance 5 lost" in await recap(evening)


async def test_a_sacrifice_fails_only_by_choice_and_luck_is_no_feat_of_the_dice(effort):
    await hours_pass(effort, 7)
    ana, roll = effort.ana, "/effort roll ability:Swordplay tn:6"
    await ana.does(roll, dice=(6, 1, 1))
    await ana.taps(await ana.does(roll, dice=(6, 1, 1)), "Succeed at a cost")
    await ana.taps(await ana.does(roll, dice=(6, 1, 1)), "Spend Luck")
    told = await recap(effort)
    assert not any(word in told for word in ("Failed", "Least likely"))
    await ana.taps(await ana.does(roll, dice=(6, 1, 1)), "Fail")
    assert "Failed: Swordplay\n" in await recap(effort)


@pytest.mark.on_postgresql_too
async def test_a_session_ends_at_a_gap_of_over_six_hours(evening):
    ana = evening.ana
    await ana.does("/roll dice:d6")
    await hours_pass(evening, 5.99)
    await ana.does("/roll dice:d6")
    await hours_pass(evening, 6.01)
    await ana.does("/roll dice:d6")
    await hours_pass(evening, 7)
    await evening.gm.does(
        "/sheet create name:Ogre system:degree hidden:true"
    )  # which makes no session to tell

    assert "Ashfall: 1 roll" in await recap(evening)
    assert "Ashfall: 2 rolls" in await recap(evening, "session:2")
    await ana.is_refused("/recap session:4", "has 3 sessions")
    assert list((await ana.is_offered("/recap", "session")).values()) == [
        "1 · began 7 hours ago",
        "2 · began 19 hours ago",
        "3 · began 26 hours ago",
    ]
    latest = await ana.does("/recap")
    await evening.restart()
    second = await evening.bo.taps(latest, "Session before")
    assert "Ashfall: 2 rolls" in second.public
    first = await evening.deliver(
        simulator.click(
            evening.env,
            ana.member,
            evening.channel,
            second.messages[-1],
            buttons_of(second.messages[-1])["Session before"],
        )
    )
    assert "Vex · new" in first[0].public
    assert not buttons_of(first[0].messages[-1])


async def test_with_nothing_to_tell_it_says_so_in_private(table):
    await table.ana.is_refused("/recap", "nothing to recap")
    await table.gm.does("/roll dice:d6 visibility:secret", dice=(1,))
    await table.ana.is_refused("/recap", "nothing to recap")


@pytest.mark.on_postgresql_too
async def test_nothing_secret_hidden_undone_or_from_elsewhere_changes_a_letter_of_it(evening):
    gm, ana, bo = evening.gm, evening.ana, evening.bo
    backstage = await evening.private_channel(gm, bo)
    await gm.does("/campaign bind name:Ashfall", channel=backstage)
    aside = await simulator.open_thread(evening.env, evening.channel, only_for=[bo])
    await ana.does("/degree test attribute:Strength", dice=LUCK[-5])
    before = await recap(evening)
    chart = await (await ana("/recap")).files()

    await hours_pass(evening, 1)
    await bo.taps(await bo.does("/degree test attribute:Will visibility:secret", dice=LUCK[-10]), "Apply")
    await gm.taps(
        await gm.does("/degree test attribute:Will character:Vex visibility:blind", dice=LUCK[-10]), "Apply"
    )
    await bo.does("/degree test attribute:Strength", dice=LUCK[-10], channel=backstage)
    await bo.does("/sheet raise stat:Agility", channel=aside)
    await gm.does("/counter name:Doom amount:1 shared:true", channel=backstage)
    await gm.does("/sheet create name:Shade like:Bandit 1 hidden:true")
    await gm.does("/degree test attribute:Will character:Shade")
    await gm.does("/reserve damage character:Bandit 1 attribute:Will amount:3 bleed:1")
    await gm.does("/degree test attribute:Will character:Bandit 2")
    await gm.does("/sheet hide character:Bandit 2")
    for line in ("/reserve damage character:Kit attribute:Will amount:3 bleed:1", "/fight start who:2 Shade"):
        await gm.does(line)
        await gm.does("/undo")

    assert await recap(evening) == before
    assert (await gm.does("/recap")).text == (await ana.does("/recap")).text
    assert await (await gm("/recap")).files() == chart
    behind_the_scenes = (await bo.does("/recap", channel=backstage)).text
    assert "Doom 1" in behind_the_scenes
    assert "Agility" not in behind_the_scenes


async def test_a_public_rest_or_counter_brings_in_no_bleed_or_fight_from_elsewhere(evening):
    gm = evening.gm
    backstage = await evening.private_channel(gm)
    await gm.does("/campaign bind name:Ashfall", channel=backstage)
    await gm.does("/reserve damage character:Kit attribute:Will amount:13 bleed:3", channel=backstage)
    await gm.does("/reserve damage character:Vex attribute:Will amount:1")
    await gm.does("/rest")
    await gm.does("/fight start who:Bandit", channel=backstage)
    await gm.does("/counter name:Doom amount:1 shared:true")
    told = await recap(evening)
    assert [word for word in ("13", "bled", "bleeding", "Will", "⚔️") if word in told] == []


@pytest.mark.on_postgresql_too
async def test_the_fallen_are_counted_as_they_were_and_a_later_reveal_or_edit_rewrites_nothing(flux):
    gm = flux.gm
    await hours_pass(flux, 7)
    await gm.does("/sheet create name:Duke like:Wolf")
    await gm.does("/fight start who:3 Wolf, Duke")
    await gm.does("/reserve damage who:Wolf 1, Wolf 2, Duke attribute:HP amount:30")
    await gm.does("/flux attack character:Cleo target:Wolf 3 bonus:20 force:true")
    await gm.does("/fight remove who:Wolf 1")
    await gm.does("/fight end")
    before = await recap(flux)
    assert "⚔️ Wolf × 3 · 1 round · 3 down" in before
    assert "Cleo\n└ Made 1 of 1 roll · Felled Wolf 3" in before
    await hours_pass(flux, 7)
    await gm.does("/sheet reveal character:Duke")
    await gm.does("/sheet set character:Wolf 2 stats:HP 500")
    assert await recap(flux) == before


async def test_health_ends_where_a_new_maximum_leaves_it(flux):
    await hours_pass(flux, 7)
    await flux.bo.does("/reserve damage attribute:HP amount:25")
    await flux.bo.does("/sheet raise stat:HP by:8")
    assert "HP 23/48" in await flux.bo("/sheet show")
    assert "Matt · HP 40 → 15 → 23\n└ Max HP 40 → 48" in await recap(flux)

    assert "pool HP 48 recovers 4 (was 48)\nBy" in await flux.bo.does("/sheet set stats:HP recovers 4")
    assert "└ HP changed\n" in await recap(flux)


async def test_a_secret_roll_is_told_once_it_is_revealed_with_what_it_dealt(evening):
    bo = evening.bo
    secret = await bo.does("/degree test attribute:Will visibility:secret", dice=LUCK[-4])
    await bo.taps(secret, "Apply")
    await bo.taps(secret, "Reveal")
    assert "Oru · Reserves −4\n└ Failed: Will\n└ Will 4 lost" in await recap(evening)


async def test_a_hidden_fighter_is_no_foe(evening):
    await evening.gm.does("/sheet create name:Shade like:Bandit 1 hidden:true")
    await evening.gm.does("/fight start who:Bandit 1, Shade")
    await evening.gm.does("/turn next")
    assert "⚔️ Bandit 1 · unfinished, in round 2" in await recap(evening)
    await hours_pass(evening, 7)
    await evening.gm.does("/fight end")
    assert "⚔️ Bandit 1 · carried on, and ended in round 2" in await recap(evening)


async def test_a_bleed_is_told_as_it_stood_when_that_session_ended(evening):
    gm = evening.gm
    await gm.does("/reserve damage character:Kit attribute:Will amount:3 bleed:1")
    await hours_pass(evening, 7)
    await evening.ana.does("/roll dice:d6")
    assert "Still bleeding: Kit's Will" in await recap(evening)
    await hours_pass(evening, 7)
    await gm.does("/reserve stabilize character:Kit")
    assert "Still bleeding" not in await recap(evening)
    assert "Still bleeding: Kit's Will" in await recap(evening, "session:2")
    assert "Still bleeding: Kit's Will" in await recap(evening, "session:3")


async def test_forget_takes_a_player_out_of_every_recap_and_rest(evening):
    gm, bo = evening.gm, evening.bo
    await bo.does("/degree test attribute:Will note:Foxglove", dice=LUCK[-10])
    await bo.does("/degree test attribute:2 note:Foxglove", dice=LUCK[-10])
    await evening.ana.does("/degree test attribute:Will", dice=LUCK[-1])
    await gm.does("/rest")
    await gm.does("/counter name:XP amount:5 who:Oru")
    await bo.does("/sheet raise stat:Strength pay:5 XP")
    await bo.does("/sheet delete who:Oru")
    await bo.taps(await bo("/forget"), "Delete")
    kept = await recap(evening) + await recap(evening, "session:2") + repr(await evening.stored())
    assert [word for word in ("Oru", "Foxglove", "bo,", "'bo'", str(bo.id)) if word in kept] == []


async def test_names_stay_text_on_the_card_and_in_the_chart(table, recwarn):
    names = ["**@everyone**", "$\\frac{$", "狼", "W" * 64, *(f"Extra {number}" for number in range(26))]
    for name in names:
        await table.ana.does(f"/sheet create name:{name} system:flux stats:HP 1000000")
    await table.gm.does("/reserve damage who:party attribute:HP amount:999999 bleed:1")
    await table.gm.does("/reserve damage character:Extra 25 attribute:HP amount:1")
    reply = await table.ana.does("/recap")
    assert "The chart has the 8 hardest hit" in reply
    assert "Extra 25: HP 1,000,000 to 0" in reply.messages[0].attachments[0].description
    assert "@everyone" not in reply
    assert list(await reply.files()) == ["recap.png"]
    assert not [warning for warning in recwarn if "Glyph" in str(warning.message)]


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize("limit", ["MOST_ENTRIES", "MOST_PARTS"])
async def test_a_session_without_end_tells_its_latest_entries(evening, monkeypatch, limit):
    monkeypatch.setattr(sessions, limit, 3)
    for _ in range(5):
        await evening.ana.does("/reserve damage attribute:Will amount:1")
    told = await recap(evening)
    assert "only its last 3 entries" in told
    assert "Reserves −3" in told


async def test_it_loads_no_entry_of_another_session(evening):
    for _ in range(20):
        await evening.ana.does("/roll dice:d6")
    await hours_pass(evening, 7)
    first = (await evening.ana.does("/roll dice:d6")).number
    loaded = []

    def note(entry, _):
        loaded.append(entry.number)

    event.listen(EntryRow, "load", note)
    try:
        await recap(evening)
    finally:
        event.remove(EntryRow, "load", note)
    assert loaded == [first]

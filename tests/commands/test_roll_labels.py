"""Labels and notes in a roll: what is counted, what is refused, and what stays text."""

import pytest

from bot.records.dice import DiceRoll
from bot.rules.expressions import Rolled, parse, parse_lines, roll
from migrations.old_rows import packed_log
from migrations.old_rows import rolls as old_rolls
from tests.harness.reply import raw_text_of
from tests.rules.support import Scripted

CLEO = "/sheet create name:Cleo system:flux stats:Strength 6, Attack 13, HP 40"


async def test_a_label_leaves_every_term_counted(table):
    await table.ana.does(CLEO)
    for typed, dice, total, shown in [
        ("1d8 [cold] + 3", [5], 8, "d8 [cold] + 3\n🎲 (5) + 3 = 8"),
        ("1d8[cold]+1d6[fire]+3", [5, 2], 10, "d8 [cold] + d6 [fire] + 3"),
        ("2d6+3 [fire]", [1, 2], 6, "2d6 + 3 [fire]"),
        ("d8 + str[might] - 1 [worn out]", [5], 10, "d8 + Strength [might] − 1 [worn out]"),
        ("(d8+1) [cold] x2 to the ogre", [5], 12, "(d8 + 1) [cold] × 2 “to the ogre”"),
        ("d20 [to hit] adv + 4", [3, 9], 13, "d20 adv [to hit] + 4"),
        ("4d6kh3 [holy][fire] + 1", [1, 2, 3, 4], 10, "4d6kh3 [holy] [fire] + 1"),
        ("10 - d4 [bane]", [3], 7, "10 − d4 [bane]"),
    ]:
        reply = await table.ana(f"/roll dice:{typed}", dice=dice)
        assert (reply.title, shown in reply) == (f"Total {total}", True), reply


async def test_a_label_is_shown_as_text(table):
    await table.ana.does(CLEO)
    label = "[**a** @everyone <@123> ||b||]"
    for command in ("/roll dice:", "/reserve damage character:Cleo attribute:HP roll:"):
        reply = await table.gm.does(f"{command}d8 {label} + 3", dice=[5])
        shown = raw_text_of(reply.messages[-1])
        assert "\\[\\*\\*a\\*\\* @\u200beveryone \\<\u200b@123> \\|\\|b\\|\\|]" in shown


async def test_again_and_saved_rolls_keep_labels_and_notes(table):
    ana, written = table.ana, "d8 [cold] + 3 “<@123> is next”"
    first = await ana("/roll dice:1d8[cold]+3 <@123> is next", dice=[5])
    await ana.does("/saved add name:Last")
    await ana.does("/saved add name:Typed dice:1d8[cold]+3 <@123> is next")
    await table.restart()
    for reply in (
        await ana.taps(first, "Again", dice=[1]),
        await ana("/saved roll name:Last", dice=[1]),
        await ana("/saved roll name:Typed", dice=[1]),
    ):
        assert (reply.title, written in reply.text.replace("\u200b", "")) == ("Total 4", True), reply


async def test_a_part_of_the_roll_is_never_dropped_into_a_note_or_label(table):
    await table.ana.does(CLEO)
    for way, rolls in {
        "1d8 [cold] + 3": [
            "1d8 cold + 3", "1d8 (cold) + 3", "1d8 cold damage+3", "1d8 cold - 1", "1d8 cold-1", "d8 cold x2",
            "1d8 fire / 2", "1d8 cold plus 3", "1d8 cold (+3)", "1d8 cold + 1d6 fire", "1d8 [cold + 3",
            "1d8 [cold + 3]", "1d8 [+3]", "1d8 [1d6]", "1d8 [cold] damage + 3", "d20 with a +2 bonus",
            "1d8 (cold) + Strenght", "1d8 #cold + 3",
        ],
        "[cold] + Strength": ["1d8 cold + Strength", "1d8 cold + str bonus", "1d8 cold - Strength"],
        "; between": ["d20+4 to hit 2d6 damage", "1d8 cold and d6 fire"],
        "d20+4 adv": ["d20+1 with advantage", "d20 to hit adv", "d20 stealth (disadvantage)"],
        "4d6dl1": ["4d6 drop lowest", "4d6 stats kh3", "4d6 keep 3"],
        "4d6kh3": ["4d6 [stats] kh3"],
        "2d6ro1": ["2d6 reroll 1s"],
        "2d6!": ["2d6 ie", "2d6 IE + 2", "2d6 ie6"],
        "3d6!": ["2d6 exploding"],
    }.items():  # fmt: skip
        for typed in rolls:
            await table.ana.is_refused(f"/roll dice:{typed}", way)
    await table.ana.is_refused("/saved add name:Frost dice:1d8 cold + 3", "1d8 [cold] + 3")


async def test_prose_is_still_a_note(table):
    await table.ana.does(CLEO)
    for note in (
        "vs AC 15", "with my +1 sword", "to hit - 2nd attack", "at Guard-2", "vs goblin-2", "rooms 3-4",
        "for 1/2 damage", "sword + shield", "take advantage of him", "to gain the advantage", "to keep watch",
        "drop the rope", "move to square D4", "(cold)", "shove - strength check", "secret door", "hide",
        "stay hidden", "keep the secret", "blind guess", "see p 12", "ask the GM", "private eye",
    ):  # fmt: skip
        reply = await table.ana(f"/roll dice:d20 {note}", dice=[5])
        assert f"d20 “{note}”" in reply.public


async def test_the_card_says_when_a_label_on_dice_names_a_stat(table):
    await table.ana.does(CLEO)
    assert "Strength is in a label or note, and was not" in await table.ana("/roll dice:d20 [str]", dice=[5])
    assert "not added" not in await table.ana("/roll dice:d20 + 6 [Strength]", dice=[5])


async def test_another_bots_private_roll_is_not_posted(table):
    for typed in (
        "2d6 p", "2d6+3 P", "2d6p", "p 2d6", "2d6 p stealth", "2d6 stealth p", "d20; 2d6 p", "2d6 [fire] p",
        "d20 -h", "d20 stealth -h", "d20 stealth --private", "S2d6", "/gmroll d20", "/gr d20", "d20 /w gm",
        "d20 secret", "d20 [secret]", "d20 stealth (hidden)", "d20 Secret Perception", "d20 listen secret",
        "d20 private", "d20 blind", "d20 gm", "d20 whisper to GM", "d20 GM only", "d20 hidden:True",
        "d20 secret: true",
    ):  # fmt: skip
        await table.ana.is_refused(f"/roll dice:{typed}", "visibility")


async def test_labels_and_notes_share_a_limit_and_fit_on_the_card(table):
    await table.ana.is_refused(f"/roll dice:d6 [{'a' * 150}] {'b' * 49}", "at most 200")
    reply = await table.ana.does("/roll dice:20#5d1000" + "+1[*]" * 66, dice=[1000] * 100)
    assert (await reply.files(), reply.text.count("🎲")) == ({}, 20)


async def test_rolled_damage_counts_what_follows_a_label(table):
    await table.ana.does(CLEO)
    damage = "/reserve damage character:Cleo attribute:HP roll:"
    assert "d8 (5) [cold] + 3 = 8" in await table.gm(f"{damage}1d8 [cold] + 3", dice=[5])
    assert "32" in await table.ana("/sheet show")
    for typed in ("1d8 cold + 3", "1d8 (cold) + 3", "1d8 [cold + 3]"):
        await table.gm.is_refused(damage + typed, "1d8 [cold] + 3")


async def test_a_weapon_keeps_every_term_of_its_damage(table):
    ana = table.ana
    await ana.does(CLEO)
    for typed, stored in [
        ("1d8 [cold] + 3", "d8 + 3"),
        ("1d8[cold]+1d6[fire]+2", "d8 + d6 + 2"),
        ("1d8 + Strength [might] - 1 slashing", "d8 + Strength - 1"),
    ]:
        assert "keeps no labels" in await ana.does(f"/sheet set stats:Sword {typed}")
        assert f"Sword {stored}" in (await ana("/sheet show")).text.replace("−", "-")
    for typed in ("1d8 cold + 3", "1d8 (cold) + 3", "1d8 [cold, magic] + 3", "1d8 (+Strength)"):
        reply = await ana(f"/sheet set stats:Sword {typed}")
        assert "🔸 weapon Sword 1d8 · " in reply
        assert "left out" in reply


def test_a_roll_stored_with_arithmetic_in_its_note_repeats_as_it_was():
    rolled = '{"parts":[{"text":"d8","sides":8,"faces":[5]}],"total":5}'
    stored = '{"type":"dice","lines":[{"rolls":[' + rolled + '],"note":"%s"}]}'
    for note in ("[cold] + 3", "p", "ie", "with advantage"):
        upgraded = old_rolls.convert_detail(packed_log.read_whole(stored % note))
        [line] = parse_lines(DiceRoll.model_validate(upgraded).options.dice)
        assert (line.expression.text, line.note) == ("d8", note)


def test_labels_can_be_taken_off_an_expression_and_its_roll():
    stats = {"Will": 2}
    labelled = parse("-(d8 [cold] + 1 [ring] + 2) [all] + Will [grit]", stats)
    bare = parse("-(d8 + 1 + 2) + Will", stats)
    rolled = roll(labelled, stats, Scripted(5))
    assert labelled.without_labels() == bare
    assert rolled.without_labels() == roll(bare, stats, Scripted(5))
    assert Rolled.model_validate_json(rolled.model_dump_json(exclude_defaults=True)) == rolled


@pytest.mark.parametrize("dice", ["d20 search for secret", "d20 find secret", "d20 [fire]"])
async def test_ordinary_words_are_neither_refused_nor_taken_for_a_stat(table, dice):
    await table.bo.does("/sheet create name:Gunner system:degree stats:skill Firearms +1")
    assert "not added" not in await table.bo.does(f"/roll dice:{dice}", dice=[4])

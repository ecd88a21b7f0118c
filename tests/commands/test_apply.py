"""Nothing that follows from a secret or blind roll's dice shows until Reveal or Apply."""

import csv
import io
import json
import random
import re

import pytest

from tests.harness.dice import LUCK
from tests.harness.reply import buttons_of, text_of

TEST = "/degree test attribute:Will"
SECRET, BLIND = f"{TEST} visibility:secret", f"{TEST} visibility:blind"
PAID = "reserve 7/10"


@pytest.fixture(autouse=True)
async def board(table):
    await table.gm.does("/campaign create name:Ashfall")
    for line in (
        "name:Vex system:degree stats:weapon Pipe 1d4",
        "name:Cleo system:flux stats:Attack 9, Defense 9, CAS 3, HP 20, weapon Axe 1d4",
        "name:Ivy system:effort stats:Sword (Martial) 2d8, Body 9, Luck 2, weapon Foil 1d4 with Sword",
    ):
        await table.ana.does(f"/sheet create {line}")
    for line in (
        "name:Ogre system:degree stats:weapon Maul 1d4",
        "name:Wight system:flux stats:Attack 9, Defense 9, HP 20, weapon Claw 1d4",
        "name:Duelist system:effort stats:Defense 6, Strike Value 6, Body 9, weapon Pike 1d4",
    ):
        await table.gm.does(f"/sheet create {line} npc:true")
    return await table.gm.does("/reserve board")


async def what_bo_sees(table):
    """Everything but the log, and the cards that say that somebody rolled."""
    lines = ["/reserve show", "/reserve show character:Ogre", "/reserve show character:Wight"]
    lines += ["/reserve show character:Duelist", "/sheet show character:Vex", "/sheet show character:Ivy"]
    seen = [(await table.bo(line)).text for line in lines]
    posted = [text_of(message) for message in table.channel.history(viewer=table.bo.member)]
    seen += [text for text in posted if text.startswith(("Reserve board", "Round"))]
    return [*dict.fromkeys(seen), "chain ended" in await table.bo("/sheet show character:Cleo")]


# Who rolls, what must come first, the roll, and its dice.
ROLLS = {
    "a Degree failure": ("ana", None, TEST, LUCK[-3]),
    "a GM's roll for a player": ("gm", None, f"{TEST} character:Vex", LUCK[-10]),
    "a Degree hit": ("gm", None, "/degree attack character:Vex target:Ogre", (*LUCK[3], *LUCK[0], 4)),
    "a chain's end": ("ana", "/flux combat state:on", "/flux check", (2, 3, 3)),
    "an NPC's hit": ("gm", None, "/flux attack character:Wight target:Cleo", (5, 3, 3, 4)),
    "an Effort hit": ("ana", "/fight start who:Duelist", "/effort attack target:Duelist", (8, 8, 1, 4)),
}


@pytest.mark.parametrize("button", ["Apply", "Reveal"])
@pytest.mark.parametrize("visibility", ["secret", "blind"])
@pytest.mark.parametrize("roll", ROLLS)
async def test_it_shows_when_it_is_settled_and_one_undo_takes_it_back(table, roll, visibility, button):
    person, first, line, dice = ROLLS[roll]
    if first:
        await table.gm.does(first)
    before = await what_bo_sees(table)
    rolled = await table.people[person].does(f"{line} visibility:{visibility}", dice=dice)
    assert await what_bo_sees(table) == before
    settled = await table.gm.taps(rolled, button)
    assert await what_bo_sees(table) != before
    assert bool(settled.public) == (button == "Reveal")
    if button == "Apply":
        assert "No dice to judge" in await table.bo("/luck")
    await table.gm.does("/undo")
    assert await what_bo_sees(table) == before


async def test_the_table_cannot_tell_a_secret_failure_from_a_success(table):
    seen = []
    for luck in (3, -3):
        rolled = await table.ana.does(SECRET, dice=LUCK[luck])
        stub = rolled.holding("View")
        page = await table.bo("/log")
        newest = page.text.split("\n#")[1].split("<t:")[0]
        seen.append(
            (
                f"{text_of(stub)} {newest}".replace(str(rolled.number), ""),
                list(buttons_of(stub)),
                page.buttons,
            )
        )
    assert seen[0] == seen[1]


async def test_apply_keeps_the_dice_secret_and_pays_once(table, board):
    rolled = await table.ana.does(f"{SECRET} note:Foxglove", dice=LUCK[-3])
    assert "wait for Reveal, or for Apply" in rolled.private
    await table.bo.cannot_tap(rolled, "Apply", "Only a GM")
    assert PAID in (await table.ana.taps(rolled, "Apply")).private
    assert PAID in board
    log = await table.bo("/log")
    assert all(words in log for words in (f"Applied #{rolled.number}", "3 lost"))
    assert not any(word in log for word in ("Foxglove", "Failure"))
    await table.ana.cannot_tap(rolled, "Apply", "applied already")
    assert PAID in (await table.ana.taps(rolled, "Reveal")).public
    assert PAID in board


async def test_a_roll_that_costs_nothing_has_nothing_to_apply(table):
    rolled = await table.ana.does(SECRET, dice=LUCK[3])
    await table.ana.cannot_tap(rolled, "Apply", "nothing to apply")
    await table.ana.does(TEST, dice=LUCK[3])
    assert "Waiting" not in await table.gm.does("/turn next")


async def test_a_player_cannot_apply_or_learn_their_blind_roll(table):
    rolled = await table.ana.does(BLIND, dice=LUCK[-3])
    await table.ana.cannot_tap(rolled, "Apply", "Only a GM")
    assert "Failure" not in await table.ana("/play character:Vex")
    await table.ana.does(TEST, dice=LUCK[3])


@pytest.mark.parametrize(
    "line",
    [TEST, BLIND, "/roll dice:d6 character:Vex", "/degree contest attribute:Will target:Ogre"],
)
async def test_a_secret_failure_is_settled_before_that_character_rolls_again(table, board, line):
    rolled = await table.ana.does(SECRET, dice=LUCK[-3])
    refused = await table.ana.is_refused(line, f"secret roll #{rolled.number}")
    await table.ana.does("/flux check", dice=(5, 3, 3))
    await table.ana.taps(refused, "Apply")
    assert PAID in board
    table.dice.free = True
    await table.ana.does(line)


async def test_no_tap_gets_round_it(table):
    asked = await table.gm.does("/degree ask attribute:Will")
    attack = await table.gm.does("/degree attack character:Ogre target:Vex")
    await table.ana.does("/sheet set character:Vex stats:Strength +1")
    panel = await table.ana("/play character:Vex")
    rolled = await table.ana.does(SECRET, dice=LUCK[-3])
    for card, label in ((rolled, "Again"), (asked, "Roll"), (attack, "Defend"), (panel, "Strength")):
        await table.ana.cannot_tap(card, label, "must first pay")
    await table.gm.does(f"/undo entry:{rolled.number}")
    await table.ana.taps(asked, "Roll", dice=LUCK[3])


@pytest.mark.parametrize(("person", "button"), [("gm", "Apply"), ("gm", "Reveal"), ("ana", "Apply")])
async def test_it_waits_on_the_panel(table, board, person, button):
    await table.ana.does(SECRET, dice=LUCK[-3])
    await table.bo.does("/sheet create name:Oru system:degree")
    assert "Apply" not in (await table.bo("/play")).buttons
    panel = await table.people[person]("/play character:Vex")
    assert "Vex, Will: Failure" in panel
    settled = await table.people[person].taps(panel, button)
    assert bool(settled.public) == (button == "Reveal")
    assert PAID in board
    assert "Apply" not in panel.buttons


async def test_each_turn_reminds_the_gm_until_it_is_settled(table, board):
    failed = await table.ana.does(SECRET, dice=LUCK[-3])
    await table.gm.does("/turn next")
    turn = await table.gm.does("/turn next")
    assert f"Waiting for Reveal or Apply:\n#{failed.number}" in turn.private
    assert "Failure" not in turn.public
    await table.gm.taps(turn, f"Apply #{failed.number}")
    assert PAID in board
    assert "Waiting" not in await table.gm.does("/turn next")


async def test_an_apply_that_is_undone_alone_waits_again(table, board):
    await table.gm.does("/flux combat state:on")
    rolled = await table.gm.does(
        "/flux attack character:Cleo target:Wight visibility:secret", dice=(5, 3, 3, 4)
    )
    between = await table.ana.does("/flux check", dice=(5, 3, 3))
    await table.gm.taps(rolled, "Apply")
    undone = await table.gm.does("/undo")
    assert undone.title == f"Undone · #{between.number + 1}"
    assert "Wight" not in await table.gm("/reserve show")
    await table.gm.taps(rolled, "Apply")
    await table.gm.cannot_tap(undone, "Restore", "first")
    assert "HP 16/20" in await table.gm("/reserve show")


@pytest.mark.on_postgresql_too
async def test_luck_on_a_secret_roll_leaves_the_pool_at_apply(table, board):
    rolled = await table.ana.does("/effort roll tn:6 ability:Sword visibility:secret", dice=(8, 1, 1))
    await table.ana.taps(rolled, "Spend Luck")
    assert ("Success" in rolled.private, "Luck" in board) == (True, False)
    await table.ana.is_refused("/effort roll tn:6 ability:Sword", "must first pay")
    await table.ana.taps(rolled, "Apply")
    assert "Luck 1/2" in board


async def test_a_secret_sacrifice_lands_its_blow_at_apply(table):
    tracker = await table.gm.does("/fight start who:Duelist")
    rolled = await table.ana.does("/effort attack target:Duelist visibility:secret", dice=(8, 1, 1))
    await table.ana.taps(rolled, "Succeed at a cost", dice=[4])
    assert "unhurt" in tracker
    await table.ana.taps(rolled, "Apply")
    assert "Body 5/9" in await table.gm("/reserve show")


async def test_a_hidden_npcs_attack_waits_for_apply_and_its_own_test_does_not(table, board):
    await table.gm.does("/sheet hide character:Ogre")
    await table.gm.does(f"{TEST} character:Ogre", dice=LUCK[-3])
    assert PAID in await table.gm("/reserve show")
    attack = await table.gm.does("/degree attack character:Ogre target:Vex")
    assert "Apply" not in attack.buttons
    await table.gm.taps(attack, "Defend", dice=(*LUCK[3], *LUCK[0], 3))
    assert PAID not in board
    await table.gm.cannot_tap(attack, "Reveal", "still hidden", "Apply")
    await table.gm.taps(attack, "Apply")
    assert PAID in board
    assert "Ogre" not in (await table.ana("/log")).text


async def test_an_attacker_pays_even_if_its_target_has_been_deleted(table, board):
    line = "/degree attack character:Vex target:Ogre visibility:secret"
    rolled = await table.gm.does(line, dice=(*LUCK[-3], *LUCK[0]))
    await table.gm.taps(await table.gm("/sheet delete character:Ogre"), "Delete")
    await table.gm.taps(rolled, "Apply")
    assert PAID in board


@pytest.mark.on_postgresql_too
@pytest.mark.parametrize("seed", range(3))
async def test_each_failure_is_paid_exactly_once_whatever_is_tapped(table, seed):
    """Settling, undoing and restoring come in any order, and on cards that are out of date."""
    rng, gm = random.Random(seed), table.gm
    await table.ana.does("/sheet set character:Vex stats:Will +10")
    rolls, undos = [], []

    async def tap(card, label):
        return (await table.deliver(gm.tap_later(card, label)))[0]

    for _ in range(60):
        move = rng.choice(["roll", "Apply", "Apply", "Reveal", "undo", "restore"]) if rolls else "roll"
        if move == "roll":
            line = f"{TEST} skill:-10 visibility:{rng.choice(['secret', 'blind'])}"
            table.dice.free = True
            rolled = await table.ana(line)
            rolls += [] if rolled.refusal else [rolled]
        elif move == "undo":
            undone = await gm(f"/undo entry:{rng.choice(rolls).number}")
            undos += [] if undone.refusal else [undone]
        elif move == "restore" and undos:
            await tap(rng.choice(undos), "Restore")
        elif move != "restore":
            await tap(rng.choice(rolls[-3:]), move)

        files = await (await gm("/campaign export")).files()
        log = list(csv.DictReader(io.StringIO(files["log.csv"].decode("utf-8-sig"))))
        settled = {
            re.search(r"#(\d+)", row["What happened"])[1] for row in log if row["Kind"] in ("apply", "reveal")
        }
        standing = [row["What happened"] for row in log if row["Entry"] in settled and not row["Undone"]]
        owed = sum(int(degree) for told in standing for degree in re.findall(r"degree −(\d+)", told))
        losses = json.loads(files["campaign.json"])["characters"][0]["condition"]["losses"]
        assert losses.get("will", {"lost": 0})["lost"] == owed
    assert owed
    assert undos


async def test_luck_that_a_secret_roll_owes_cannot_be_spent_again(table):
    await table.ana.does("/reserve damage character:Ivy attribute:Luck amount:1")
    line = "/effort roll tn:6 ability:Sword"
    public = await table.ana.does(line, dice=(8, 1, 1))
    first, second = [await table.ana.does(f"{line} visibility:secret", dice=(8, 1, 1)) for _ in range(2)]
    await table.ana.taps(first, "Spend Luck")
    for card in (public, second):
        await table.ana.cannot_tap(card, "Spend Luck", "no Luck left")


async def test_its_owner_cannot_shed_the_cost_with_the_sheet(table):
    await table.ana.does(SECRET, dice=LUCK[-3])
    lobby = table.guild.create_text_channel("lobby")
    await table.ana.is_refused("/sheet give character:Vex player:@bo", "must first pay", channel=lobby)
    await table.ana.cannot_tap(await table.ana("/sheet delete character:Vex"), "Delete", "must first pay")


async def test_a_player_is_not_told_the_name_of_a_target_that_was_hidden_since(table):
    await table.gm.does("/fight start who:Duelist")
    rolled = await table.ana.does("/effort attack target:Duelist visibility:secret", dice=(8, 8, 1, 4))
    await table.gm.does("/sheet hide character:Duelist")
    await table.gm.does("/sheet rename character:Duelist name:Aldric")
    refused = await table.ana.cannot_tap(rolled, "Reveal", "no longer here")
    assert "Aldric" not in refused.text + (await table.ana.taps(rolled, "Apply")).text


async def test_bare_undo_passes_over_a_players_apply(table):
    rolled = await table.ana.does(SECRET, dice=LUCK[-3])
    wrong = await table.gm.does("/reserve damage character:Vex attribute:Strength amount:9")
    await table.ana.taps(rolled, "Apply")
    assert (await table.gm.does("/undo")).title == f"Undone · #{wrong.number}"


async def test_an_export_and_a_deletion_tell_of_a_cost_that_waits(table):
    rolled = await table.ana.does(SECRET, dice=LUCK[-3])
    for line in ("/campaign export", "/campaign delete"):
        assert "the cost of 1 secret or blind roll" in await table.gm(line)
    await table.gm.taps(rolled, "Apply")
    assert "Not in the export" not in await table.gm("/campaign export")

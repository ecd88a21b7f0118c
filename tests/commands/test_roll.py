"""/roll, and expressions in Flux."""

import pytest

from tests.harness.reply import raw_text_of

CLEO = "/sheet create name:Cleo system:flux stats:Persuasion 4, Charisma 9, Attack 13, Regen/Hour 2"
WIGHT = "/sheet create name:Wight system:flux stats:Defense 7919, Might 6007 npc:true"


def raw(reply):
    return raw_text_of(reply.messages[-1])


async def test_the_card_shows_every_die(table):
    for typed, dice, total, shown in [
        ("4d6kh3+2", (4, 2, 4, 5), 15, "4d6kh3 + 2\n🎲 (4, ~~2~~, 4, 5) + 2 = 15"),
        ("d20-1 dis", (17, 3), 2, "d20 dis − 1\n🎲 (~~17~~, 3) − 1 = 2"),
        ("2d6ro1mi3*2", (1, 4, 2), 14, "(~~1~~, 4, 2→3) × 2 = 14"),
        ("4dF", (1, 2, 3, 1), -1, "(−1, 0, +1, −1) = −1"),
        ("3d10>=8", (8, 7, 10), 2, "(**8**, 7, **10**) = 2"),
    ]:
        reply = await table.ana(f"/roll dice:{typed}", dice=dice)
        assert reply.title == f"Total {total}".replace("-", "−")
        assert shown in raw(reply)


async def test_several_rolls_are_one_card_and_one_entry(table):
    reply = await table.ana("/roll dice:2#d20+4 to hit; 2d6 a *fire* note:ambush", dice=(3, 19, 1, 2))
    assert (reply.title, reply.number) == ("Totals 7 · 23 · 3", 1)
    assert "2#d20 + 4 “to hit”\n🎲 (3) + 4 = 7\n🎲 (19) + 4 = 23\n2d6 “a \\*fire\\*”" in raw(reply)
    assert "“ambush”" in reply
    assert "Totals 7 · 23 · 3" in await table.ana("/log")
    await table.ana.is_refused("/roll dice:d20; d6/0", "zero")


async def test_a_stat_counts_as_it_stands_now(table):
    ana = table.ana
    await ana.does("/sheet create name:Vex system:degree stats:Strength +3")
    assert "Vex: d20 + Strength\n🎲 (10) + 3 = 13" in await ana("/roll dice:d20+str", dice=[10])
    await table.gm.does("/reserve damage character:Vex attribute:Strength amount:10")
    assert (await ana("/roll dice:d20+str", dice=[10])).title == "Total 12"
    assert "Vex" in await table.gm("/roll dice:d20 character:Vex", dice=[10])
    await ana.is_refused("/roll dice:d20+Strenght", "Vex's sheet", "Did you mean Strength")
    await table.bo.is_refused("/roll dice:d20+str character:Vex", "someone else's")
    await table.bo.is_refused("/roll dice:2d6+fire", "needs a sheet", "A note goes after")
    assert "needs a sheet" in (await ana.in_dm("/roll dice:d20+str")).refusal
    assert "server" in (await ana.in_dm("/roll dice:d20 character:Vex")).refusal


async def test_only_a_stat_that_two_characters_share_asks_which(table):
    ana = table.ana
    await ana.does(CLEO)
    await ana.does("/sheet create name:Mira system:degree stats:attack 1, skill Stealth 5")
    assert "ana: d20" in await ana("/roll dice:d20", dice=[10])
    assert "Mira: d20 + attack + Stealth" in await ana("/roll dice:d20+Attack+Stealth", dice=[10])
    await ana.is_refused("/roll dice:d20+Attack", "Cleo or Mira")
    await ana.does("/sheet use character:Cleo")
    assert (await ana("/roll dice:d20+Attack", dice=[10])).title == "Total 23"
    await ana.is_refused("/roll dice:d20+Stealth", "Cleo's sheet")


async def test_the_card_says_what_it_did_not_do(table):
    ana = table.ana
    await ana.does(CLEO)
    for typed, dice, total, words in [
        ("d20 charisma check", [5], 5, "Charisma is in the note, and was not added"),
        ("d20 cha", [5], 5, "Charisma is in the note"),
        ("d6 # fire + d4 cold", [5], 5, "Nothing in a note is rolled"),
        ("d20+1 # with advantage", [5], 6, "Nothing in a note is rolled"),
        ("2d6 sword + shield", [5, 6], 11, "Nothing in a note is rolled"),
        ("d20 <@123> is next", [5], 5, "is next"),
        ("2 d20", [5, 6], 11, "4#d20"),
        ("+d20", [5], 5, "d20 adv"),
        ("+d%", [5], 5, "d20 adv"),
        ("-d%", [5], -5, "d20 dis"),
        ("d66", [50], 50, "d6*10+d6"),
        ("3xd6", [5], 15, "3#2d6"),
        ("d10!>=8", [9], 1, "6d10e>=8"),
        ("d10>7", [7], 0, ">="),
    ]:
        reply = await ana(f"/roll dice:{typed}", dice=dice)
        title = f"Total {total}".replace("-", "−")
        assert (reply.title, words in reply, bool(reply.number)) == (title, True, True), reply
    plain = await ana("/roll dice:d20+Charisma charisma check", dice=[5])
    assert plain.text.splitlines()[3:] == ["🎲 (5) + 9 = 14", f"Default campaign · #{plain.number}"]


async def test_players_get_only_the_total_of_a_roll_with_an_npcs_stat(table):
    gm, ana = table.gm, table.ana
    await gm.does(WIGHT)
    rolled = await gm("/roll dice:d20+Might character:Wight", dice=[17])
    assert "(17) + 6,007 = 6,024" in rolled.private
    assert "Wight: d20 + Might\n🎲 d20 + Might = 6,024" in rolled.public
    await ana.cannot_tap(rolled, "View", "for the GMs")
    assert "6,007" in await gm.taps(rolled, "View")
    revealed = await gm.taps(
        await gm("/roll dice:d20+Might character:Wight visibility:blind", dice=[17]), "Reveal"
    )
    assert "6,024" in revealed.public
    for text in (rolled.public, revealed.public, (await ana("/log")).text):
        assert "6,007" not in text
        assert "(17)" not in text
    assert ("d20" in await gm("/luck"), "d20" in await ana("/luck")) == (True, False)
    assert "(17) + 1" in (await gm("/roll dice:d20+1 character:Wight", dice=[17])).public
    noted = await gm("/roll dice:d20 mig character:Wight", dice=[17])
    assert ("Might" in noted.private, "Might" in noted.public) == (True, False)
    refusals = [await ana.is_refused(f"/roll dice:d20+{name} character:Wight") for name in ("Might", "Mite")]
    assert refusals[0].text == refusals[1].text


@pytest.mark.parametrize(
    ("typed", "dice"),
    [
        ("100d1000ro<999mi1000dl50", [998, 999] * 50 + [998] * 50),
        ("20#4d1000000kh2+d1000!" + "+a" * 85, ([10**6, 1] * 2 + [1000] * 10 + [999]) * 20),
        ("20#5d1000rr<500dl2*999999*99" + "+a" * 80, ([499, 1000] * 2 + [499] * 8 + [1000] * 3) * 20),
        ("99d1000000dl49+d1000!" + "+a" * 85, [10**6, 999_999] * 49 + [10**6] + [1000] * 201),
    ],
    ids=["floors", "twenty", "rerolls", "added"],
)
async def test_the_longest_rolls_fit_on_their_card(table, typed, dice):
    name, note = "*" * 64, "*" * 200
    await table.ana.does(f"/sheet create name:{name} system:flux stats:a -999999999")
    reply = await table.ana(f"/roll dice:{typed} n{note[1:]} note:{note} character:{name}", dice=dice)
    assert await reply.files() == {}
    assert reply.text.count("🎲") == (20 if "#" in typed else 1)
    assert reply.text.count("1000") >= dice.count(1000) + dice.count(10**6)


async def test_each_side_of_a_contest_is_an_expression(table):
    ana = table.ana
    await ana.does(CLEO)
    await table.bo.does("/sheet create name:Matt system:flux stats:Willpower 5, Defense 8")
    sides = "power:pers+cha target:Matt against:Will*2 + Defense/2"
    for reply in (await ana(f"/flux contest {sides}", dice=(3, 3, 3)), await ana(f"/flux odds {sides}")):
        assert "Persuasion + Charisma 13" in reply
        assert "Willpower × 2 + Defense / 2 14" in reply
    assert "Regen/Hour 2" in await ana("/flux odds power:r against:2")
    assert ": 12 (tier" in await ana.in_dm("/flux odds power:3x4 against:(20+4)/2")
    await ana.is_refused("/flux contest power:Attack+d6 against:5", "dice")
    await ana.is_refused("/flux contest power:Attack+Charsima against:5", "Did you mean Charisma")
    await ana.is_refused("/flux contest power:Attack target:Matt against:Charisma+1", "Matt's sheet")
    await ana.is_refused("/flux contest power:Attack*999999999 against:5", "Power Level must be")


async def test_a_request_names_its_stats_in_full(table):
    await table.ana.does(CLEO)
    await table.bo.does("/sheet create name:Matt system:flux stats:Persuasion 1, Charisma Bonus 5")
    await table.cy.does("/sheet create name:Oru system:flux stats:Persuasion 1")
    asked = await table.gm.does("/flux ask power:pers + charisma against:3*4")
    assert "Persuasion + Charisma against 12" in asked
    assert "Persuasion + Charisma 13" in await table.ana.taps(asked, "Roll", dice=(3, 3, 3))
    await table.bo.cannot_tap(asked, "Roll", "Matt's sheet has no", "Charisma")
    await table.cy.cannot_tap(asked, "Roll", "Oru's sheet has no Charisma")


async def test_a_player_cannot_probe_an_npcs_number(table):
    ana = table.ana
    await ana.does(CLEO)
    await table.gm.does(WIGHT)
    probes = ["Defense-7900", "Defense/1000", "1/(Defense-7919)", "Defense+Might", "Nothing+1", "(Defense)"]
    answers = {
        (await ana.is_refused(f"/flux contest power:Attack target:Wight against:{p}")).text.replace(p, "")
        for p in probes
    }
    assert len(answers) == 1
    assert "Defense - 7900 19" in await table.gm("/flux odds power:5 target:Wight against:Defense-7900")


async def test_a_number_that_a_player_types_is_shown_as_typed(table):
    await table.ana.does(CLEO)
    await table.gm.does(WIGHT)
    for command, dice in (("contest", (3, 3, 3)), ("odds", ())):
        typed = await table.ana(f"/flux {command} power:Attack target:Wight against:12", dice=dice)
        assert "Wight: 12 (tier" in typed
        assert "as typed" in typed
    by_gm = await table.gm(
        "/flux contest character:Cleo power:Attack target:Wight against:12", dice=(3, 3, 3)
    )
    assert "Wight: a hidden Power Level" in by_gm.public


async def test_the_usual_defense_is_matched_exactly(table):
    await table.ana.does(CLEO)
    await table.bo.does("/sheet create name:Matt system:flux stats:Defense Skill 13")
    await table.gm.does("/sheet create name:Wight system:flux stats:Defense Skill 13 npc:true")
    await table.ana.is_refused("/flux contest power:Attack target:Matt", "against", "Defense Skill")
    assert "Skill" not in await table.ana.is_refused("/flux contest power:Attack target:Wight", "against")
    await table.ana.does("/flux contest power:Attack target:Matt against:Defense", dice=(3, 3, 3))


async def test_forget_erases_the_notes_inside_a_roll(table):
    await table.ana.does("/roll dice:d6 zigzag; d4 quagmire", dice=(1, 2))
    await table.ana.taps(await table.ana("/forget"), "Delete")
    assert "Totals 1 · 2" in await table.gm("/log")
    stored = repr(await table.stored())
    assert ("zigzag" in stored, "quagmire" in stored) == (False, False)


async def test_every_games_stats_can_be_rolled_with(table):
    await table.ana.does("/sheet create name:Ivy system:effort stats:quality Agility +2, Initiative 6")
    await table.bo.does("/sheet create name:Vex system:degree stats:skill Climbing +1, stat Armor 3")
    assert (await table.ana("/roll dice:d20+init+agi", dice=[10])).title == "Total 18"
    assert (await table.bo("/roll dice:d20+Climbing-Armor+Will", dice=[10])).title == "Total 8"

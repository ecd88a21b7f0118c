"""Flux checks, contests, chains and lasting effects."""

import pytest

CLEO = "name:Cleo system:flux stats:Strength 6, Combat 7, Attack = Combat + Strength, Defense 11, CAS 2"
WIN, BLANK = (5, 3, 3), (3, 3, 3)


@pytest.fixture
async def duel(table):
    await table.ana.does(f"/sheet create {CLEO}")
    await table.bo.does("/sheet create name:Matt system:flux stats:Attack 9, Defense 9, Ward 30")
    return table


async def test_each_option_of_a_check(table):
    ana = table.ana
    plain = await ana("/flux check note:leaping the gap", dice=(6, 5, 4, 3))
    assert plain.title == "Success · net +2"
    for words in ("6 → 5, 4, 3", "leaping the gap", "38.1%", "no sheet", "Default campaign", "#1"):
        assert words in plain.public
    for options, dice, verdict in [
        ("need:2", WIN, "Failure · net +1"),
        ("need:0", BLANK, "Success · net 0"),
        ("dice:2", (5, 5, 3, 3, 2), "Success · net +1"),
        ("dice:-9", (5,), "Success · net +1"),
        ("bonus:1", BLANK, "Success · net +1"),
        ("bonus:-1", WIN, "Failure · net 0"),
        ("effects:harm, Dampened", (4, 2, 3), "Success · net +1"),
        ("explode:none", (6, 1, 5), "Success · net +1"),
        ("explode:resonant", (6, 5, 1, 3), "Success · net +1"),
        ("explode:discordant", (6, 1, 2, 3), "Failure · net −1"),
    ]:
        assert (await ana(f"/flux check {options}", dice=dice)).title == verdict, options


async def test_criticals_and_botches_are_flagged(table):
    ana = table.ana
    assert "Critical" in await ana("/flux check", dice=(5, 5, 5))
    assert "Critical" not in await ana("/flux check need:2", dice=(5, 5, 5))
    assert "Botch" in await ana("/flux check", dice=(1, 2, 3, 3))
    assert "Botch" not in await ana("/flux check", dice=(2, 2, 2))


async def test_contests_by_name_and_by_number(duel):
    ana = duel.ana
    ahead = await ana("/flux contest power:att target:matt", dice=BLANK)
    assert ahead.title == "Success · net 0"
    for words in ("Cleo", "Attack 13", "Matt", "Defense 9", "need 0", "61.9%"):
        assert words in ahead.public
    behind = await ana("/flux contest power:Attack target:Matt against:ward", dice=WIN)
    assert behind.title == "Failure · net +1"
    assert "Ward 30" in behind
    assert "need 2" in behind

    assert (await ana("/flux contest power:Attack against:4")).title == "Success · no roll needed"
    rolled = await ana("/flux contest power:Attack against:4 roll:true", dice=(2, 2, 3))
    assert rolled.title == "Success · net −2"
    assert "sure win" in rolled
    vast = await duel.cy("/flux contest power:1,500 against:0", dice=(3,) * 9)
    assert vast.title == "Success · net +3"

    await ana.does("/sheet set stats:Combat 20")
    assert "Attack 26" in await ana("/flux contest power:Attack against:26", dice=WIN)


async def test_bad_input_rolls_nothing(duel):
    await duel.cy.does("/sheet create name:Vex system:degree")
    for line, word in [
        ("check need:-1", "need"),
        ("check need:9007199254740991", "need"),
        ("check dice:98", "100"),
        ("check bonus:101", "bonus"),
        ("check effects:harmonised", "Harmonized"),
        ("check effects:d", "Dampened"),
        ("check note:" + "n" * 201, "200"),
        ("check force:true", "GM"),
        ("check character:Matt", "owner"),
        ("contest power:Atack against:9", "Attack"),
        ("contest power:C against:9", "Combat"),
        ("contest power:Attack", "against"),
        ("contest power:Attack target:\u200b", "against"),
        ("contest power:Attack against:Defense", "target"),
        ("contest power:Attack target:Vex", "Degree"),
        ("contest power:Attack target:Nobody", "Nobody"),
        ("contest power:-1 against:9", "Power Level"),
        ("contest power:2.5 against:9", "whole number"),
        (f"contest power:{'9' * 5000} against:9", "whole number"),
        ("effect effect:balanced rounds:0", "rounds"),
        ("effect effect:balanced character:Matt", "owner"),
        ("combat state:on", "GM"),
    ]:
        await duel.ana.is_refused(f"/flux {line}", word)
    await duel.cy.is_refused("/flux check character:Vex", "Degree")
    await duel.cy.is_refused("/flux contest power:Attack against:9", "Make a character")


async def test_a_chain_runs_to_cas_or_to_a_miss(duel):
    gm, ana, bo = duel.gm, duel.ana, duel.bo
    assert "Action" not in await ana("/flux check", dice=BLANK)
    await gm.does("/flux combat state:on")

    assert "Action 1 of 2" in await ana("/flux check", dice=WIN)
    assert "Action 1 of 1" in await bo("/flux check", dice=WIN)
    await duel.restart()
    assert "Action 2 of 2" in await ana("/flux contest power:Attack against:1")
    await ana.is_refused("/flux check", "CAS 2", "/turn next")
    await gm.is_refused("/flux check character:Cleo", "force")
    await ana.does("/flux odds")
    forced = await gm("/flux check character:Cleo force:true", dice=WIN)
    assert "Action 3" in forced
    assert "rolled by gm" in forced
    assert "Action" not in await duel.cy("/flux check", dice=WIN)

    await gm.does("/turn next")
    assert "chain ends" in await ana("/flux check", dice=BLANK)
    await ana.is_refused("/flux check", "ended")
    await gm.does("/flux combat state:off")
    await ana.does("/flux check", dice=BLANK)
    await gm.does("/flux combat state:on")
    assert "Action 1 of 2" in await ana("/flux check", dice=WIN)


async def test_lasting_effects_merge_with_a_rolls_own(duel):
    gm, ana = duel.gm, duel.ana
    await ana.does("/flux effect effect:tempered rounds:2")
    await gm.does("/flux effect effect:dampened character:Cleo")
    assert (await ana("/flux check", dice=(5, 4, 2))).title == "Failure · net 0"
    merged = await ana("/flux check effects:Harmonized", dice=(5, 4, 2))
    assert merged.title == "Success · net +2"
    assert "Harmonized, Dampened" in merged
    assert "Cancelled: Tempered" in merged
    assert (await duel.bo("/flux check", dice=(5, 5, 2))).title == "Success · net +1"

    await ana.is_refused("/flux effect effect:dampened remove:true", "GM")
    await ana.is_refused("/flux effect effect:dampened rounds:1", "GM")
    await gm.does("/turn next")
    assert "Tempered for 1 round" in await ana("/sheet show")
    assert "Tempered ends" in await gm("/turn next")
    assert (await ana("/flux check", dice=(5, 4, 2))).title == "Success · net +1"
    await gm.does("/flux effect effect:dampened character:Cleo remove:true")
    assert (await ana("/flux check", dice=(5, 4, 2))).title == "Failure · net 0"
    await gm.is_refused("/flux effect effect:dampened character:Cleo remove:true", "not Dampened")

"""Degree tests, and what a failure costs."""

import pytest

from tests.harness.dice import LUCK


@pytest.fixture
async def crew(table):
    await table.ana.does(
        "/sheet create name:Vex system:degree stats:Str +3, Agility -2, Grit 1, skill G-Movement -4"
    )
    return table


async def test_each_option_of_a_test(crew):
    gm, ana = crew.gm, crew.ana
    line = "/degree test attribute:agi skill:g-m modifier:-2 reason:spinning hull note:hold on"
    worst = await ana(line, dice=(1, 2, 3, 4))
    assert worst.title == "Failure · degree −10"
    for words in ("Agility −2", "G-Movement −4", "spinning hull", "hold on", "(1 + 2) − (3 + 4)", "capped"):
        assert words in worst.public
    assert "Agility −3 (max −2) · reserve 10/10 · bleeding 1" in worst

    for options, luck, verdict in [
        ("attribute:Will", 0, "Success · degree 0"),
        ("attribute:grit skill:2", 0, "Success · degree +3"),
        ("attribute:5 skill:G-Movement", 0, "Success · degree +1"),
        ("attribute:Strength modifier:10 reason:a lever", -5, "Success · degree +8"),
    ]:
        reply = await ana(f"/degree test {options}", dice=LUCK[luck])
        assert (reply.title, "Vex" in reply) == (verdict, True), options

    waived = await gm("/degree test attribute:Strength character:Vex damage:false", dice=LUCK[-10])
    assert "waived" in waived.public
    assert "Strength +3 (max +3) · reserve 10/10\n" in waived


async def test_plain_numbers_touch_no_sheet(crew):
    before = (await crew.stored())["standings"]
    reply = await crew.ana("/degree test attribute:−2 skill:+1", dice=LUCK[-9])
    assert reply.title == "Failure · degree −10"
    assert "no sheet" in reply
    assert (await crew.stored())["standings"] == before


async def test_damage_stops_at_critical_loss_and_outlasts_an_edit(crew):
    ana = crew.ana
    await ana.does("/reserve damage attribute:Strength amount:138")
    floored = await ana("/degree test attribute:Strength", dice=LUCK[0])
    assert "Strength −10 (max +3) · reserve 0/10\n" in floored
    assert "Critical loss" in floored
    await ana.does("/sheet set stats:Strength 8")
    assert "Strength −6 (max +8) · reserve 10/10\n" in await ana("/reserve show character:Vex")


async def test_bad_input_rolls_nothing(crew):
    await crew.ana.does("/sheet create name:Cleo system:flux")
    for options, word in [
        ("attribute:Strenght", "Strength"),
        ("attribute:In", "Ingenuity"),
        ("attribute:11", "+10"),
        ("attribute:1.5", "whole number"),
        ("attribute:Str skill:Climbing", "G-Movement"),
        ("attribute:Str skill:-11", "−10"),
        ("attribute:Str modifier:4", "reason"),
        ("attribute:Str modifier:4 reason:\u200b", "reason"),
        ("attribute:Str modifier:-11 reason:fog", "−10"),
        ("attribute:Str reason:" + "r" * 201, "200"),
        ("attribute:Str damage:false", "GM"),
        ("attribute:Str character:Cleo", "Flux"),
    ]:
        await crew.ana.is_refused(f"/degree test {options}", word)
    await crew.bo.is_refused("/degree test attribute:Str", "/play")
    await crew.bo.is_refused("/degree test attribute:Str character:Vex", "owner")


async def test_a_loss_outlasts_its_attributes_removal_but_not_a_full_heal(table):
    bo, luck = table.bo, "/sheet set stats:Luck 1"
    await bo.does("/sheet create name:Tam system:degree stats:Luck 1")
    await bo.does("/reserve damage attribute:Luck amount:2 bleed:2")
    await bo.does("/reserve damage attribute:Will amount:1")
    await bo.does("/sheet remove stat:Luck")
    await table.gm.does("/reserve heal character:Tam")
    await bo.does(luck)
    assert "bleeding" not in await bo("/sheet show")

    await bo.does("/reserve damage attribute:Luck amount:2 bleed:2")
    await bo.does("/sheet remove stat:Luck")
    await bo.does(luck)
    assert "reserve 8/10 · bleeding 2" in await bo("/sheet show")


async def test_a_full_heal_clears_a_removed_attributes_loss_when_nothing_else_is_hurt(table):
    bo, gm = table.bo, table.gm
    await bo.does("/sheet create name:Tam system:degree stats:Luck 1")
    await bo.does("/reserve damage attribute:Luck amount:2 bleed:2")
    await bo.does("/sheet remove stat:Luck")
    assert "Luck (off the sheet): healed" in await gm("/reserve heal character:Tam")
    assert "Luck (off the sheet): hurt again" in await gm("/undo")
    await gm.does("/reserve heal character:Tam")
    assert "nothing to heal" in await gm("/reserve heal character:Tam")
    await bo.does("/sheet set stats:Luck 1")
    assert "bleeding" not in await bo("/sheet show")

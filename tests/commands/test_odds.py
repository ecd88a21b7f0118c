"""The odds commands, and the chance on a roll's card."""

import re

from bot.rules.sheets import EXAMPLES
from bot.text.numbers import percent


async def with_sheets(table):
    for system, name in {"flux": "Cleo", "degree": "Vex", "effort": "Ivy"}.items():
        await table.ana.does(f"/sheet create name:{name} system:{system} stats:{EXAMPLES[system]}")
    return table.ana


def chance(reply):
    return re.search(r"[\d.]+%", reply.title)[0]


async def test_odds_give_figures_and_a_chart_and_change_nothing(table):
    ana = await with_sheets(table)
    await ana.does("/effort tag count:1")
    before = await table.stored()
    for line, figures in [
        ("/flux odds explode:none", [percent(10 / 27), f"Critical {percent(1 / 27)}", "botch 0%"]),
        ("/degree odds attribute:Will", [percent(721 / 1296), "1.37", percent(1 / 1296)]),
        (
            "/effort odds tn:5 talent:d8 training:2d8",
            ["50.0%", "Botch 12.5%", "Sacrifice 37.5%", "Success 37.5%", "Triumph 12.5%", "65.0%"],
        ),
        ("/effort odds tn:5 ability:Lock", ["65.0%", "Supernal", "55.0%"]),
    ]:
        reply = await ana(line)
        assert (chance(reply), reply.public) == (figures[0], "")
        assert all(figure in reply for figure in figures), reply
        [message] = reply.messages
        [chart] = message.attachments
        assert (await chart.read()).startswith(b"\x89PNG")
        assert "%" in chart.description
        assert message.embeds[0].image.url
    assert (await table.stored(), table.dice.drawn) == (before, [])


async def test_odds_follow_the_sheet_and_house_rules_and_match_the_roll(table):
    ana, table.dice.free = await with_sheets(table), True
    await table.gm.does("/campaign rules explosions:granted")
    await ana.does("/flux effect effect:resonant")
    await ana.does("/reserve damage attribute:Strength amount:30")
    for odds, roll, options, expected in [
        ("flux odds", "flux check", "", "35.3%"),
        ("flux odds", "flux contest", "power:Attack against:9 explode:both", "61.9%"),
        ("degree odds", "degree test", "attribute:Strength", "55.6%"),
        ("effort odds", "effort roll", "tn:5 ability:Lock", "55.0%"),
    ]:
        shown = await ana(f"/{odds} visibility:public {options}".strip())
        assert chance(shown) == expected
        assert expected in shown.public
        assert f"Chance {expected}" in (await ana(f"/{roll} {options}")).public


async def test_an_impossible_roll_says_so_and_a_long_shot_is_not_zero(table):
    for line, why in [
        ("/flux odds need:4 explode:none", "+3"),
        ("/degree odds attribute:-10 skill:-1", "−11"),
        ("/effort odds tn:9 training:2d8", "9"),
    ]:
        reply = await table.ana(line)
        assert chance(reply) == "0%"
        assert why in reply.text.partition("Impossible")[2]
    assert "<0.1%" in (await table.ana("/flux odds need:100")).title
    assert ">99.9%" in (await table.ana("/flux odds bonus:100")).title
    assert chance(await table.ana("/flux odds power:10 against:1")) == "100%"


async def test_odds_are_refused_as_the_roll_would_be(table):
    ana = await with_sheets(table)
    for system, roll, options in [
        ("flux", "check", "dice:98"),
        ("flux", "check", "character:Vex"),
        ("flux", "check", "note:" + "n" * 201),
        ("flux", "contest", "power:Atack against:9"),
        ("degree", "test", "attribute:Str modifier:5"),
        ("degree", "test", "attribute:Str damage:false"),
        ("effort", "roll", "tn:6 ability:Hex category:Anima"),
        ("effort", "roll", "tn:6 ability:Lock supernal:true"),
    ]:
        rolled = await ana.is_refused(f"/{system} {roll} {options}")
        await ana.is_refused(f"/{system} odds visibility:public {options}", rolled.refusal)

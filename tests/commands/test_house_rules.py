"""Each house rule changes a result, is announced, and stays with the rolls made under it."""

import pytest

from bot.rules.house import HouseRules
from tests.harness.dice import LUCK

# The rule's other setting, a roll, and the dice and words of that roll before and after.
FLUX = [
    ("cancellation:mutual", "check effects:Harmonized, Tempered", (4, 4, 5), "net +3", (4, 4, 5), "net +1"),
    ("explosions:combat", "check effects:Resonant", (6, 5, 3, 3), "net +2", (6, 3, 3), "net +1"),
    ("explosions:granted", "check effects:Resonant", (6, 5, 1, 2, 3), "net 0", (6, 5, 1, 3), "net +1"),
    ("need_cap:true", "contest power:1 against:100 bonus:1", (5,) * 3, "Failure", (5,) * 3, "Success"),
    ("overwhelming:formula", "contest power:25 against:1", (5,) * 6, "net +6", (5,) * 4, "net +4"),
    ("sure_win:exactly_two", "contest power:25 against:1", (2,) * 6, "Success", (2,) * 6, "Failure"),
    ("critical_at:2", "check", (5, 5, 3), "", (5, 5, 3), "Critical"),
    ("botch_at:-1", "check", (1, 3, 3, 3), "", (1, 3, 3, 3), "Botch"),
]


@pytest.mark.parametrize(("rule", "roll", "old_dice", "old", "new_dice", "new"), FLUX)
async def test_a_flux_rule_changes_new_rolls_only(table, rule, roll, old_dice, old, new_dice, new):
    gm, ana = table.gm, table.ana
    before = await ana(f"/flux {roll} visibility:secret", dice=old_dice)
    assert old in before
    assert new not in before

    assert rule.partition(":")[0] in (await gm(f"/campaign rules {rule}")).public
    assert new in await ana(f"/flux {roll}", dice=new_dice)
    revealed = await ana.taps(before, "Reveal")
    assert revealed.title == before.title
    assert new not in revealed


async def test_combat_brings_back_added_dice(table):
    await table.gm.does("/flux combat state:on")
    for setting in ("combat", "granted"):
        await table.gm.does(f"/campaign rules explosions:{setting}")
        assert "6 → 1 → 5" in await table.ana("/flux check", dice=(6, 1, 5, 3, 3))


async def test_chain_on_zero(table):
    gm, ana = table.gm, table.ana
    await ana.does("/sheet create name:Cleo system:flux stats:CAS 5")
    await gm.does("/flux combat state:on")
    await ana.does("/flux contest power:5 against:1", dice=(3, 3, 3))
    assert "chain_on_zero" in (await gm("/campaign rules chain_on_zero:false")).public
    await ana.does("/flux contest power:5 against:1", dice=(3, 3, 3))
    await ana.is_refused("/flux check", "ended")


async def test_bleed_stacks_as_it_was_when_the_dice_fell(table):
    gm, ana, test = table.gm, table.ana, "/degree test attribute:Will"
    await ana.does("/sheet create name:Vex system:degree")
    await ana.does(test, dice=LUCK[-10])
    assert "bleeding 2" in await ana(test, dice=LUCK[-10])
    blind = await ana(f"{test} visibility:blind", dice=LUCK[-10])
    assert "bleed_stacks" in (await gm("/campaign rules bleed_stacks:false")).public
    assert "bleeding 2" in await ana(test, dice=LUCK[-10])
    assert "bleeding 3" in await gm.taps(blind, "Reveal")


async def test_basic_effort_uses_no_quality_tool_or_tag(table):
    gm, ana, roll = table.gm, table.ana, "/effort roll tn:6 ability:Sword"
    await ana.does("/sheet create name:Ivy system:effort stats:Sword (Martial) 2 with Might, quality Might 2")
    await ana.does("/effort tag count:2")
    assert (await ana(roll, dice=(6, 6, 4))).title == "Triumph · 3 Effort"
    assert "basic" in (await gm("/campaign rules mode:basic")).public
    assert (await ana(roll, dice=(6, 6, 4))).title == "Success · 2 Effort"
    assert table.dice.drawn[::3] == [20, 8]
    for option in ("quality:Might", "tool:1", "supernal:true"):
        await ana.is_refused(f"{roll} {option}", "basic")
    await ana.is_refused("/effort tag count:1", "basic")
    assert "1 Supernal tag" in await ana("/sheet show")


async def test_lock_sheets_holds_in_every_channel(table):
    gm, ana, bo = table.gm, table.ana, table.bo
    lobby = table.guild.create_text_channel("lobby")
    await gm.does("/campaign create name:Ashfall gm:@bo")
    await ana.does("/sheet create name:Ivy system:effort stats:tool Picks 1")
    open_form = await ana("/sheet edit")
    upload = ("a.csv", b"Name,System,tool Picks\nIvy,effort,5")
    preview = await ana("/sheet import", file=upload, channel=lobby)
    assert "lock_sheets" in (await bo("/campaign rules lock_sheets:true")).public

    for channel in (table.channel, lobby):
        for line in ("set stats:tool Picks 2", "edit", "remove stat:Picks", "rename name:Eve", "delete"):
            await ana.is_refused(f"/sheet {line}", "Ashfall locks", channel=channel)
    await ana.is_refused("/sheet leave", "Ashfall locks")
    await ana.is_refused("/effort tag count:1", "Ashfall locks")
    await ana.cannot_tap(preview, "Import", "Ashfall locks")
    assert "Ashfall locks" in (await ana.submits(open_form, "tool Picks 9")).refusal
    await ana.does("/sheet use", channel=lobby)
    await gm.is_refused("/sheet set character:Ivy stats:tool Picks 2", "Ashfall locks", channel=lobby)

    await bo.does("/sheet set character:Ivy stats:tool Picks 2", channel=lobby)
    await bo.does("/effort tag count:1 character:Ivy")
    await bo.does("/sheet leave character:Ivy")
    await ana.does("/sheet set stats:tool Picks 3")


async def test_rules_are_shown_checked_and_kept_per_campaign(table):
    gm, ana = table.gm, table.ana
    assert {option.name for option in table.commands()["campaign rules"].parameters} - {"game"} == set(
        HouseRules.model_fields
    )
    await gm.does("/campaign create name:Ashfall")
    await ana.is_refused("/campaign rules mode:basic", "GM")
    await gm.is_refused("/campaign rules mode:advanced", "already")
    await gm.is_refused("/campaign rules mode:basic critical_at:0", "critical_at")
    await gm.is_refused("/campaign rules botch_at:9007199254740991", "botch_at")
    await gm.does("/campaign rules mode:basic need_cap:true")
    await table.restart()

    shown = (await ana("/campaign rules")).private
    assert all(rule in shown for rule in HouseRules.model_fields)
    assert "`mode` basic" in shown
    assert "`need_cap` on" in shown
    assert "`mode` advanced" in await ana("/campaign rules", channel=table.guild.create_text_channel("lobby"))

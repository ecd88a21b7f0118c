"""What waits for a player's tap is at the top of their panel, and of nobody else's."""

from tests.fights import cast
from tests.harness.dice import LUCK
from tests.panel.reading import panel_text


async def test_a_request_until_it_is_answered_or_closed(table):
    ana, gm = table.ana, table.gm
    await cast.seat(table, "degree")
    asked = await gm.does("/degree ask attribute:Will modifier:-3 hidden:true who:Vex, Oru")
    panel, late = await ana("/play"), await table.bo("/play")
    assert panel_text(panel).startswith("Vex · The GM asks: Will test")
    assert "−3" not in panel_text(panel)
    assert "Roll" not in (await table.cy("/play")).buttons

    assert "Success" in (await ana.taps(panel, "Roll", dice=LUCK[4])).public
    assert "Roll" not in panel.buttons
    await table.env.advance_time(2)
    assert "1 of 2 rolled" in asked.public
    await gm.taps(asked, "Close")
    await table.bo.cannot_tap(late, "Roll", "closed")
    assert "Roll" not in late.buttons


async def test_more_than_fit_come_up_in_turn(table):
    await cast.seat(table, "degree")
    for attribute in ("Will", "Agility", "Strength"):
        await table.gm.does(f"/degree ask attribute:{attribute}")
    panel = await table.ana("/play")
    assert "1 more after these" in panel
    assert "Will test" not in panel


async def test_defend_and_then_its_sacrifice_are_the_targets(table):
    ana, gm = table.ana, table.gm
    await cast.start(table, "effort")
    panel = await ana("/play")
    await ana.taps(panel, "Roll", dice=(8, 8, 8))
    attack = await gm.does("/effort attack target:Ivy character:Bandit 1")
    assert "Defend" not in (await gm("/play")).buttons + (await table.bo("/play")).buttons

    await ana.taps(panel, "Refresh")
    assert "Bandit 1: attack with Club on Ivy" in panel
    assert not (await ana.taps(panel, "Defend", dice=(6, 1, 1))).public
    assert "Fail" not in (await gm("/play")).buttons
    await ana.taps(panel, "Fail", dice=(4,))
    assert "Body 5/8" in panel_text(panel)
    assert "Fail" not in panel.buttons
    await table.env.advance_time(2)
    assert "Ivy takes 3 damage" in attack.public


async def test_spend_luck_settles_a_sacrifice(table):
    await cast.seat(table, "effort")
    panel = await table.ana("/play")
    await table.ana.taps(panel, "Swordplay", dice=(4, 3, 1))
    await table.ana.taps(panel, "Spend Luck")
    assert "Luck 1/2" in panel_text(panel)
    assert "Success" in panel_text(panel)
    assert "Fail" not in panel.buttons


async def test_defend_without_dodge_asks_which_ability(table):
    await cast.start(table, "effort")
    await table.gm.does("/effort attack target:Tam character:Bandit 1")
    assert (await table.cy.taps(await table.cy("/play"), "Defend")).title == "Roll with…"


async def test_nothing_is_owed_to_a_fight_that_has_ended(table):
    await cast.start(table, "effort")
    await table.gm.does("/effort attack target:Ivy character:Bandit 1")
    assert {"Roll", "Defend"} <= set((await table.ana("/play")).buttons)
    await table.gm.does("/fight end")
    assert not {"Roll", "Defend"} & set((await table.ana("/play")).buttons)


async def test_what_is_concealed_is_listed_only_for_whoever_may_settle_it(table):
    ana, gm = table.ana, table.gm
    await cast.seat(table, "effort")
    sacrifice = {"dice": (8, 1, 1)}
    await ana.does("/effort roll tn:6 ability:Swordplay visibility:blind", **sacrifice)
    assert "Fail" not in (await ana("/play")).buttons + (await gm("/play")).buttons
    await gm.does("/effort roll tn:6 ability:Swordplay character:Ivy visibility:secret", **sacrifice)
    await gm.does("/effort attack target:Ivy character:Bandit 1 visibility:secret")
    assert not {"Fail", "Defend"} & set((await ana("/play")).buttons)
    assert {"Fail", "Defend"} <= set((await gm("/play")).buttons)
    await ana.does("/effort roll tn:6 ability:Swordplay visibility:secret", **sacrifice)
    assert not (await ana.taps(await ana("/play"), "Fail")).public

import pytest


async def hurt(table, name, **amounts):
    for pool, amount in amounts.items():
        await table.gm.does(f"/reserve damage character:{name} attribute:{pool} amount:{amount}")


async def reserves(table, name):
    return (await table.gm.does(f"/reserve show character:{name}")).text


@pytest.mark.on_postgresql_too
async def test_hours_give_each_pool_its_own_rate_in_one_card_with_one_undo(flux):
    gm = flux.gm
    await flux.ana.does(
        "/sheet create name:Ada like:starter system:flux stats:Vitality 2, Reaction 1, Wisdom 1"
    )
    await hurt(flux, "Ada", HP=30, MP=5, SP=25)
    await hurt(flux, "Nia", HP=4, Ammo=5)
    before = await reserves(flux, "Ada")

    rested = await gm.does("/rest hours:2")
    assert len(rested.messages) == 1
    assert rested.title == "A rest of 2 hours"
    assert "Ada\nHP 24/40 · 14 back\nMP 30/30 · 5 back\nSP 24/25 · 24 back" in rested.public
    assert "No hourly rate, so these need a full rest: Nia's HP." in rested.public
    assert "A rest does not refill Nia's Ammo." in rested.public

    undone = await gm.taps(rested, "Undo")
    assert await reserves(flux, "Ada") == before
    await gm.taps(undone, "Restore")
    assert "HP 24/40" in await reserves(flux, "Ada")
    assert "Nia's Ammo" in rested.public, "The card is drawn again from the log, whole"


async def test_a_full_rest_heals_and_leaves_the_arrows(flux):
    await flux.cy.does("/sheet set stats:pool Focus 6 recovers 1, MP 9")
    await hurt(flux, "Nia", HP=29, Ammo=5, Focus=6, MP=9)
    await flux.gm.does("/rest")
    shown = await reserves(flux, "Nia")
    assert all(line in shown for line in ("HP 30/30", "MP 9/9", "Focus 6/6", "Ammo 7/12"))


async def test_effort_keeps_luck_and_void_and_refills_momentum(effort):
    await effort.ana.does("/sheet set stats:Momentum 3 each turn")
    await hurt(effort, "Ivy", Body=8, Mind=1, Luck=2, Momentum=2)
    await hurt(effort, "Ivy", Body=3)
    await effort.gm.does("/rest")
    shown = await reserves(effort, "Ivy")
    assert all(line in shown for line in ("Body 8/8", "Mind 3/3", "Luck 0/2", "Momentum 3/3", "Void 3"))


async def test_degree_follows_the_house_rule_and_says_when_that_is_0(degree):
    gm = degree.gm
    await hurt(degree, "Vex", Strength=14, Will=3)
    await gm.is_refused("/rest hours:3", "recovery is 0", "Vex's Strength and Vex's Will")
    await gm.does("/status name:Dazed rounds:4 character:Vex")
    assert "recovery is 0" in (await gm.does("/rest hours:3")).public
    assert "`recovery` 0 → 2" in await gm.does("/campaign rules recovery:2")
    rested = await gm.does("/rest hours:3")
    assert "Strength +3 (max +3) · reserve 2/10 · 6 back" in rested
    assert "Will 0 (max 0) · reserve 10/10 · 3 back" in rested


@pytest.mark.parametrize("how_long", ["", " hours:9"])
async def test_what_bleeds_gets_nothing_and_goes_on_bleeding(degree, how_long):
    gm = degree.gm
    await gm.does("/campaign rules recovery:2")
    await gm.does("/reserve damage character:Vex attribute:Strength amount:4 bleed:1")
    await gm.is_refused(f"/rest{how_long}", "Still bleeding", "Vex's Strength", "stabilized")
    await hurt(degree, "Vex", Will=3)
    assert "Still bleeding, so nothing came back: Vex's Strength." in await gm.does(f"/rest{how_long}")
    shown = await reserves(degree, "Vex")
    assert "reserve 6/10 · bleeding 1" in shown
    assert "Will" not in shown


async def test_what_is_timed_ends_and_what_is_not_stays(flux):
    for line in (
        "/status name:Blessed rounds:900 character:Cleo",
        "/status name:Moderate Wound character:Cleo",
        "/flux effect effect:harmonized rounds:5 character:Cleo",
        "/flux effect effect:dampened character:Cleo",
    ):
        await flux.gm.does(line)
    assert "Cleo · Harmonized ends · Blessed ends" in await flux.gm.does("/rest hours:1")
    assert "Dampened until removed · Moderate Wound\n" in await flux.ana.does("/sheet show")


async def test_a_full_rest_forgets_a_maximum_that_was_lowered(flux):
    await hurt(flux, "Matt", HP=25)
    await flux.bo.does("/sheet set stats:HP 10")
    await flux.gm.does("/rest")
    await flux.bo.does("/sheet set stats:HP 40")
    assert "HP 40/40" in await reserves(flux, "Matt")


async def test_whoever_is_away_does_not_rest(flux):
    await hurt(flux, "Matt", HP=5)
    await flux.bo.does("/sheet away")
    await flux.gm.is_refused("/rest", "Away, so not rested: Matt")
    await hurt(flux, "Nia", HP=5)
    assert "Away, so not rested: Matt" in await flux.gm.does("/rest")
    assert "HP 35/40" in await reserves(flux, "Matt")


async def test_npcs_rest_in_private(flux):
    await flux.gm.does("/reserve damage who:Bandit, Wolf, Matt attribute:HP amount:7")
    alone = await flux.gm.does("/rest who:Bandit 1")
    assert (alone.public, "HP 20/20 · 7 back" in alone.private) == ("", True)
    mixed = await flux.gm.does("/rest who:party, Bandit, Wolf")
    assert mixed.messages[0].ephemeral, "Its options name a hidden NPC"
    assert "Wolf" in mixed.private
    for_players = (await flux.ana("/log character:Matt")).text + mixed.public
    assert "Matt" in mixed.public
    assert not any(word in for_players for word in ("Wolf", "Bandit", "/20"))


async def test_plain_answers(flux):
    gm = flux.gm
    await gm.is_refused("/rest", "Nobody resting is hurt")
    await gm.is_refused("/rest hours:0", "hours")
    await gm.is_refused("/rest who:Mat, Nobody", "Nobody")
    await hurt(flux, "Nia", Ammo=1)
    await gm.is_refused("/rest", "does not refill Nia's Ammo")
    await gm.does("/fight start who:Bandit")
    await gm.is_refused("/rest", "during a fight", "/fight end")


async def test_an_empty_party(table):
    await table.gm.is_refused("/rest", "Nobody is in the party")

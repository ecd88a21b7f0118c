"""/forget."""

import pytest

from tests.harness.dice import LUCK

pytestmark = pytest.mark.on_postgresql_too

BLANK = (3, 3, 3)


async def forgets(person):
    assert "erased" in await person.taps(await person("/forget"), "Delete")


async def test_no_table_holds_a_trace_and_play_goes_on(table):
    gm, bo, zed = table.gm, table.bo, table.seat("zedekiah")
    other = table.guild.create_text_channel("other")
    await gm.does("/campaign create name:Elsewhere gm:@zedekiah", channel=other)
    await gm.does("/campaign gm member:@zedekiah")
    await bo.does("/sheet create name:Matt system:flux stats:Attack 9")
    await bo.does("/sheet create name:Oru system:degree")

    await zed.does("/sheet create name:Zorn system:degree stats:Zeal 3")
    await zed.does("/sheet rename name:Zelda")
    await zed.does("/degree test attribute:Zeal note:zigzag", channel=other, dice=LUCK[-5])
    await zed.does("/reserve damage attribute:Zeal amount:2 bleed:1")
    undone = await zed.does("/undo")
    await zed.does(f"/undo entry:{undone.number}")
    await zed.does("/sheet create name:Zenobia system:flux stats:Zephyr 9")
    await bo.does("/flux contest power:Attack target:Zenobia against:Zephyr", dice=BLANK)
    await zed.does("/sheet create name:Zombie system:flux")
    await zed.taps(await zed("/sheet delete character:Zombie"), "Delete")
    await zed.does("/sheet create name:Heirloom system:effort")
    await zed.does("/sheet give player:@cy character:Heirloom")
    await bo.does("/sheet copy name:Ziggurat character:Matt")
    await bo.does("/sheet give player:@zedekiah character:Ziggurat")
    upload = ("a.csv", b"Name,System,Zest\nZucchini,degree,1")
    await zed.taps(await zed("/sheet import", file=upload), "Import")
    await zed.does("/sheet import", file=("a.csv", b"Name,System\nZebra,flux"))
    await gm.does("/sheet import", file=upload)
    unrelated = await bo("/sheet import", file=("a.csv", b"Name,System\nRook,effort"))
    await zed.does("/roll dice:d6 note:zigzag visibility:secret", dice=[1])
    request = await zed("/degree ask attribute:Will note:zigzag")
    await zed.taps(request, "Roll", dice=LUCK[-1])
    await bo.does("/reserve damage attribute:Will amount:1 bleed:1")
    await zed.does("/turn next")

    traces = [str(zed.id), "zedekiah", "zorn", "zelda", "zeal", "zigzag", "zenobia", "zephyr", "zombie"]
    traces += ["ziggurat", "zucchini", "zest", "zebra"]
    before = str(await table.stored()).lower()
    assert [trace for trace in traces if trace not in before] == []
    await forgets(zed)
    after = str(await table.stored()).lower()
    assert [trace for trace in traces if trace in after] == []

    assert "Heirloom" in await table.cy("/sheet show")
    assert "reserve 9/10 · bleeding 1" in await gm("/undo")
    assert not (await bo.taps(request, "Roll", dice=LUCK[0])).refusal
    assert "Zelda" not in request
    assert not (await bo.taps(unrelated, "Import")).refusal
    page = await gm.does("/log")
    while "Older" in page.buttons:
        await gm.taps(page, "Older")
    for line in ("/luck", "/campaign export", "/campaign list", "/reserve show"):
        await gm.does(line)
    for number in range(request.number + 8, 0, -1):  # refused or done, but never an error
        await gm(f"/undo entry:{number}")
    await zed.is_refused("/turn next", "GM")
    await zed.does("/sheet create name:Zelda system:degree")


async def test_forget_asks_first_and_keeps_to_one_server(table):
    ana, abroad = table.ana, await table.another_server()
    ana_abroad = type(ana)(abroad, abroad.guild.add_member(ana.member.user))
    for person in (ana, ana_abroad):
        await person.does("/sheet create name:Vex system:degree")
    before, question = await table.stored(), await ana("/forget")
    assert "Vex" in question.private
    await ana.taps(question, "Cancel")
    assert await table.stored() == before

    await forgets(ana)
    await ana.is_refused("/sheet show", "/play")
    await ana_abroad.does("/sheet show")
    assert "ana" in await ana_abroad("/log")


SHEETS = {
    "flux": "Attack 9, Defense 9, HP 50, CAS 99, action Sweep deals 1d4 targets 3",
    "degree": "action Sweep deals 1d4 targets 3",
    "effort": "Brawl (Skills) 2d8, Dodge (Skills) 2d8, Body 50, Defense 6, Strike Value 6, "
    "action Sweep with Brawl deals 1d4 targets 3",
}
# For a hit on one target: the dice that fall once, and those that fall for each.
HITS = {"flux": ((), (5, 3, 3)), "degree": (LUCK[3], LUCK[0]), "effort": ((8, 8, 8), ())}


class Brawl:
    """Cy's Kit attacks Ana's Zelda and Bo's Oru, and Ana is the one to be forgotten."""

    def __init__(self, table, system):
        self.table = table
        self.once, self.each = HITS[system]

    def first_dice(self):
        return (*self.once, *self.each, 4)

    async def sweep(self):
        return await self.table.cy.does("/act name:Sweep targets:Zelda, Oru")

    async def forget_ana(self):
        await forgets(self.table.ana)
        await self.table.env.advance_time(2)
        assert "zelda" not in str(await self.table.stored()).lower()

    async def is_oru_hurt(self):
        return "Oru" in await self.table.gm.does("/reserve show")

    async def check_that_all_can_be_read(self):
        gm = self.table.gm
        for person in (gm, self.table.bo, self.table.cy):
            for line in ("/log", "/log character:Oru", "/luck", "/play character:Oru", "/fight show"):
                if person is not self.table.cy or "/play" not in line:
                    assert "Zelda" not in await person.does(line)
        assert b"Zelda" not in b"".join((await (await gm.does("/campaign export")).files()).values())


@pytest.fixture(params=SHEETS)
async def brawl(request, table):
    system = request.param
    stats = f"system:{system} stats:{SHEETS[system]}, action Bless gives Blessed targets 3"
    for person, name in ((table.ana, "Zelda"), (table.bo, "Oru"), (table.cy, "Kit")):
        await person.does(f"/sheet create name:{name} {stats}")
    await table.gm.does(f"/sheet create name:Ogre npc:true {stats}")
    table.dice.free = True
    await table.gm.does("/fight start who:Ogre")
    table.dice.free = False
    return Brawl(table, system)


async def test_an_action_keeps_what_it_did_to_its_other_targets(table, brawl):
    card = await brawl.sweep()
    await table.ana.taps(card, "Defend", dice=brawl.first_dice())
    await table.bo.taps(card, "Defend", dice=brawl.each)
    await brawl.forget_ana()
    assert "Zelda" not in card
    assert "Oru takes 4 damage" in card
    assert "Oru: " in await table.bo.does("/log")
    await brawl.check_that_all_can_be_read()

    undone = await table.gm.taps(card, "Undo")
    assert not await brawl.is_oru_hurt()
    await table.gm.taps(undone, "Restore")
    assert await brawl.is_oru_hurt()


async def test_help_for_several_can_still_be_read_and_undone(table, brawl):
    card = await table.cy.does("/act name:Bless targets:Zelda, Oru")
    await brawl.forget_ana()
    assert "Zelda" not in card
    assert "Oru: Done\nBlessed" in card
    await table.cy.cannot_tap(card, "Again")
    await brawl.check_that_all_can_be_read()
    await table.gm.taps(card, "Undo")
    assert "Blessed" not in await table.bo.does("/reserve show character:Oru")


async def test_a_secret_action_is_applied_to_the_targets_that_are_left(table, brawl):
    line = "/act name:Sweep character:Kit targets:Zelda, Oru visibility:secret"
    dice = (*brawl.once, *brawl.each * 2, 4)
    if brawl.once and brawl.each:  # both sides roll, so it waits
        card = await table.gm.does(line)
        await table.gm.taps(card, "Roll for the rest", dice=dice)
    else:
        card = await table.gm.does(line, dice=dice)
    await brawl.forget_ana()
    assert not await brawl.is_oru_hurt()
    assert "Oru takes 4 damage" in await table.gm.taps(card, "Reveal")
    assert await brawl.is_oru_hurt()


async def test_a_gm_closes_an_action_that_awaits_only_a_forgotten_defender(table, brawl):
    card = await brawl.sweep()
    await table.bo.taps(card, "Defend", dice=brawl.first_dice())
    await brawl.forget_ana()
    assert "Oru takes 4 damage" in card
    await brawl.check_that_all_can_be_read()
    closed = await table.gm.taps(card, "Roll for the rest")
    assert not closed.refusal, "Only an Undo of Oru's wound would close it"
    assert "to defend" not in card.title
    assert "Defend" not in card.buttons


async def test_an_action_that_still_awaits_another_goes_on_and_can_be_undone(table, brawl):
    card = await brawl.sweep()
    await table.ana.taps(card, "Defend", dice=brawl.first_dice())
    await brawl.forget_ana()
    await brawl.check_that_all_can_be_read()
    table.dice.free = True
    assert not (await table.bo.taps(card, "Defend")).refusal
    assert "to defend" not in card.title
    assert "Undone" in await table.gm.taps(card, "Undo")


async def test_a_forgotten_actor_leaves_its_targets_hurt_and_its_cards_harmless(table, brawl):
    card = await table.ana.does("/act name:Sweep targets:Oru, Kit")
    await table.bo.taps(card, "Defend", dice=brawl.first_dice())
    blessing = await table.ana.does("/act name:Bless targets:Oru, Kit")
    taps = [table.cy.tap_later(card, "Defend"), table.gm.tap_later(card, "Roll for the rest")]
    taps += [table.gm.tap_later(card, "Undo"), table.gm.tap_later(blessing, "Again")]
    await brawl.forget_ana()
    for reply in await table.deliver(*taps):
        assert "has been erased" in reply.private
    assert await brawl.is_oru_hurt()
    assert "Blessed" in await table.cy.does("/reserve show character:Kit")
    await brawl.check_that_all_can_be_read()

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

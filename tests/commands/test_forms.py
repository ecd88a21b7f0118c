"""/sheet edit."""

import pytest

from bot.rules.sheets import EXAMPLES
from bot.ui.text import in_code_block
from tests.harness.reply import raw_text_of


def in_the_box(shown):
    [outer] = shown.result.modal["components"]
    return (outer.get("component") or outer["components"][0]).get("value", "")


def many(count, padding):
    return "\n".join(f"P{n}{'x' * padding} 1" for n in range(count))


@pytest.fixture
async def ana(table):
    await table.ana.does("/sheet create name:Cleo system:flux stats:Combat 7, Defense 11")
    return table.ana


async def test_the_form_and_show_read_back_to_the_same_sheet(table):
    ana = table.ana
    extras = {"flux": "Hoard 1,500", "degree": "skill @everyone -4", "effort": "Hex (Anima) 2 with Picks"}
    for system, extra in extras.items():
        await ana.does(f"/sheet create name:{system} system:{system} stats:{EXAMPLES[system]}, {extra}")
        form = await ana(f"/sheet edit character:{system}")
        printed = raw_text_of((await ana(f"/sheet show character:{system}")).messages[0]).split("```")[1]
        for text in (in_the_box(form), printed):
            again = await ana(f"/sheet edit character:{system}")
            assert "already says that" in (await ana.submits(again, text)).refusal


async def test_a_form_replaces_the_sheet_even_after_a_restart(table, ana):
    form = await ana("/sheet edit")
    assert in_the_box(form) == "Combat 7\nDefense 11"
    await table.restart()
    assert "Defense" in (await ana.submits(form, "Combat 8\r\nCAS 2")).public
    emptied = await ana("/sheet edit")
    assert in_the_box(emptied) == "Combat 8\nCAS 2"
    await ana.submits(emptied, "")
    assert in_the_box(await ana("/sheet edit")) == ""


@pytest.mark.parametrize("good", ["Combat 8", many(150, 18)], ids=["short", "past one message"])
async def test_refused_text_comes_back_and_can_be_edited_again(table, ana, good):
    typed, before = f"{good}\nCAS 0\nnote X: ``@everyone \\ *what*", await table.stored()
    refused = await ana.submits(await ana("/sheet edit"), typed)
    assert refused.refusal
    assert in_code_block(raw_text_of(refused.messages[0])) == typed
    assert await table.stored() == before

    await table.restart()
    again = await ana.taps(refused, "Edit again")
    assert in_the_box(again) == typed
    await ana.submits(again, good)
    assert in_the_box(await ana("/sheet edit")) == good


async def test_a_form_never_overwrites_a_later_change(table, ana):
    stale = await ana("/sheet edit")
    refused = await ana.submits(await ana("/sheet edit"), "CAS 0")
    await table.gm.does("/sheet set character:Cleo stats:Defense 12")
    for form in (stale, await ana.taps(refused, "Edit again")):
        refusal = (await ana.submits(form, "Combat 99")).refusal
        assert "changed" in refusal
        assert "Combat 99" in refusal
    last = await ana("/sheet edit")
    assert in_the_box(last) == "Combat 7\nDefense 12"

    await ana.taps(await ana("/sheet delete"), "Delete")
    refusal = (await ana.submits(last, "Combat 99")).refusal
    assert "deleted" in refusal
    assert "Combat 99" in refusal


async def test_a_sheet_too_long_for_a_form_is_sent_to_set(ana):
    stats = many(190, 22)
    await ana.does(f"/sheet set stats:{stats}")
    await ana.is_refused("/sheet edit", "/sheet set")
    [attached] = (await (await ana("/sheet show")).files()).values()
    assert attached.decode() == f"Combat 7\nDefense 11\n{stats}"

"""The heaviest things that one server may do. Each function returns when the work is done."""

import io
from functools import cache

from openpyxl import Workbook

from bot import limits
from bot.rules.degree import ATTRIBUTES
from tests.harness import large_server, long_formulas
from tests.harness.standin import words
from tests.harness.table import open_table
from tests.harness.waiting import until

SIZE = large_server.LARGE._replace(party=limits.BLEEDS_PER_CAMPAIGN, entries=limits.EXPORTED_ENTRIES + 100)
GOLEMS, FORMULAS = 25, 190
STORMS = 200
STORM = f"action Storm with Attack against Defense deals 1d6 targets {limits.TARGETS}"


async def built(url):
    """Returns the table, whose ids a server of the stand-in can take."""
    async with open_table(url) as table:
        await large_server.build(table, SIZE)
    return table


def _roster(step):
    skills = range(limits.SHEET_ENTRIES - len(ATTRIBUTES))
    yield ["Name", *ATTRIBUTES, *(f"skill {large_server.craft(n)}" for n in skills)]
    for row in range(limits.UPLOAD_SHEETS):
        # Its digits make each sheet unlike any other.
        scores = [(row + column * step) % 5 + 1 for column in range(limits.SHEET_ENTRIES - 3)]
        yield [f"Guard {row}", *scores, *map(int, f"{row:03}")]


@cache
def workbook(step):
    """Returns a file of full sheets. Another step gives the same characters other scores."""
    book, saved = Workbook(write_only=True), io.BytesIO()
    tab = book.create_sheet()
    for row in _roster(step):
        tab.append(row)
    book.save(saved)
    return saved.getvalue()


@cache
def golems():
    """Returns a file of NPCs whose HP needs every one of their formulas."""
    return long_formulas.export(GOLEMS, FORMULAS, chained=True)


def make_files():
    """Builds the uploads ahead of time, so that building them holds up nothing that is being timed."""
    workbook(1), workbook(2), golems()


async def import_file(server, name, data, **options):
    preview = await server.does("sheet import", file=(name, data), **options)
    [done] = await server.send(server.tap(preview, "Import"))
    assert "Undo" in str(done.body), done.body


async def upload(large):
    """Into a new server, since the large one is full."""
    server = await large.bot.server()
    for step in (1, 2):
        await import_file(server, "guards.xlsx", workbook(step), system="degree")
    await server.does("undo")


async def long_formula_fight(large):
    server = await large.bot.server()
    await import_file(server, "golems.json", golems())
    await server.does("fight start", who="Golem")
    for _ in range(GOLEMS):
        await server.does("fight next")
    await server.does("sheet show", character="Golem 1")


async def long_formula_edit(large):
    server = await large.bot.server()
    await import_file(server, "golem.json", long_formulas.export(1, FORMULAS))
    await server.does("sheet set", character="Golem 1", stats="Strength 7")


async def largest_fight(large):
    """In a new server, with a recap at its end."""
    server = await large.bot.server()
    await server.does("sheet create", name="Mara", system="flux", stats=f"Attack 400, {STORM}")
    npcs = long_formulas.export(limits.CHARACTERS_AT_ONCE - 1, FORMULAS, terms=0, chained=True)
    await import_file(server, "golems.json", npcs)
    await server.does("fight start", who="Golem")
    targets = ", ".join(f"Golem {number}" for number in range(1, limits.TARGETS + 1))
    for _ in range(limits.CHARACTERS_AT_ONCE):
        await server.does("fight next")
    await server.does("fight end")
    for _ in range(STORMS):
        await server.does("act", name="Storm", targets=targets)
    await server.does("recap")
    await server.does("luck")


async def rest(large):
    """After enough turns for every bleed to run its course, since a rest gives nothing back until then."""
    for _ in range(3):
        await large.does("turn next", count=limits.TURNS_AT_ONCE)
    await large.does("rest")
    await large.does("recap")
    await large.does("undo")


async def delete_campaign(large):
    """This goes last, since it leaves the large server without its campaign."""
    asked = await large.does("campaign delete")
    [done] = await large.send(large.tap(asked, "Delete"))
    await until(lambda: "has been deleted" in words(done.result))  # which follows its export


async def export_campaign(large):
    exported = await large.does("campaign export")
    server = await large.bot.server()
    imported = await server.does("campaign import", file=("campaign.json", large.first_file(exported)))
    assert "Undo" in str(imported.body), imported.body


async def export_sheets(large):
    assert (await large.does("sheet export")).body["attachments"]


async def turn(large):
    assert "bleeding" in (await large.does("turn next", count=limits.TURNS_AT_ONCE)).words
    await large.does("undo")


async def flood(large):
    roll = {"attribute": "Will", "character": "Quill"}
    rolls = await large.send(
        *(large.command("degree test", **roll) for _ in range(limits.WAITING_PER_SERVER))
    )
    assert all(sent.body.get("embeds") for sent in rolls)


WORK = {
    f"importing {limits.UPLOAD_SHEETS:,} full sheets, twice over, and an undo": upload,
    f"importing {GOLEMS} NPCs of {FORMULAS} long formulas, and their fight": long_formula_fight,
    "/sheet set on one such NPC": long_formula_edit,
    f"the largest fight, {STORMS} actions on {limits.TARGETS} targets, a recap and /luck": largest_fight,
    f"/campaign export with {limits.EXPORTED_ENTRIES:,} entries, and its import": export_campaign,
    f"/sheet export of {SIZE.party:,} full sheets": export_sheets,
    f"{limits.TURNS_AT_ONCE} turns of {limits.BLEEDS_PER_CAMPAIGN:,} bleeds, and their undo": turn,
    f"a rest of {SIZE.party:,} characters, its recap and its undo": rest,
    f"a flood of {limits.WAITING_PER_SERVER:,} rolls": flood,
    "/campaign delete of all that": delete_campaign,
}

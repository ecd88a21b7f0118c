"""The heaviest things that one server may do. Each function returns when the work is done."""

import io
from functools import cache

from openpyxl import Workbook

from bot import limits
from bot.rules.degree import ATTRIBUTES
from tests.harness import large_server
from tests.harness.table import open_table

SIZE = large_server.LARGE._replace(party=limits.BLEEDS_PER_CAMPAIGN, entries=limits.EXPORTED_ENTRIES + 100)


async def built(url):
    """Returns the table, whose ids a server of the stand-in can take."""
    async with open_table(url) as table:
        await large_server.build(table, SIZE)
    return table


def _roster():
    skills = range(limits.SHEET_ENTRIES - len(ATTRIBUTES))
    yield ["Name", *ATTRIBUTES, *(f"skill {large_server.craft(n)}" for n in skills)]
    for row in range(limits.UPLOAD_SHEETS):
        yield [f"Guard {row}", *((row + column) % 5 + 1 for column in range(limits.SHEET_ENTRIES))]


@cache
def files():
    book, saved = Workbook(write_only=True), io.BytesIO()
    tab = book.create_sheet()
    for row in _roster():
        tab.append(row)
    book.save(saved)
    return {"csv": "\n".join(",".join(map(str, row)) for row in _roster()).encode(), "xlsx": saved.getvalue()}


async def upload(large, form="xlsx"):
    """Into a new server, since the large one is full."""
    server = await large.bot.server()
    preview = await server.does("sheet import", file=(f"guards.{form}", files()[form]), system="degree")
    [done] = await server.send(server.tap(preview, "Import"))
    assert "Guard 0" in done.words


async def export_campaign(large):
    assert (await large.does("campaign export")).body["attachments"]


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
    f"an upload of {limits.UPLOAD_SHEETS:,} full sheets, and its Import": upload,
    f"/campaign export with {limits.EXPORTED_ENTRIES:,} entries": export_campaign,
    f"/sheet export of {SIZE.party:,} full sheets": export_sheets,
    f"{limits.TURNS_AT_ONCE} turns of {limits.BLEEDS_PER_CAMPAIGN:,} bleeds, and their undo": turn,
    f"a flood of {limits.WAITING_PER_SERVER:,} rolls": flood,
}

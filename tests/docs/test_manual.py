import re
from pathlib import Path

import pytest

from bot.hosting import demo
from bot.ui.help import TOPICS
from tests.docs import reference
from tests.harness.reply import raw_text_of
from tests.harness.table import Person

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def read(page):
    return page.read_text(encoding="utf-8")


def examples(text):
    blocks = re.findall(r"^```\w*\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [line for block in blocks for line in block.splitlines() if re.match(r"/[a-z]+( |$)", line)]


async def test_the_reference_is_the_command_tree(table):
    assert read(reference.PAGE) == reference.page(table.commands()), "Run `make reference`"


@pytest.mark.parametrize("page", [page for page in PAGES if examples(read(page))], ids=lambda page: page.name)
async def test_every_example_works_as_printed(table, page):
    table.dice.free = True
    for line in examples(read(page)):
        await table.gm.does(line)


async def test_every_example_in_the_help_works_as_printed(table):
    table.dice.free = True
    pages = [raw_text_of((await table.ana(f"/help topic:{topic}")).messages[0]) for topic in TOPICS]
    lines = [line for page in pages for line in re.findall(r"^`(/[^`]*)`$", page, re.MULTILINE)]
    assert len(lines) > 10
    for line in lines:
        await table.ana.does(line)


async def test_what_the_demo_suggests_works_in_it(table):
    table.dice.free = True
    channel, (newcomer, *_, gm) = await demo.set_up(table.env)
    for member, part in zip((newcomer, gm), demo.TO_TRY.split("Switch"), strict=True):
        lines = re.findall(r"^  (/.*)", part, re.MULTILINE)
        assert lines
        for line in lines:
            await Person(table, member).does(line, channel=channel)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    assert {f"docs/{page.name}" for page in PAGES[1:]} <= set(re.findall(r"docs/\w+\.md", read(PAGES[0])))

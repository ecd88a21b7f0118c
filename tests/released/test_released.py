"""What each released format stored, opened by this version."""

import csv
import io
import json
import sqlite3
from contextlib import closing
from typing import get_args

import pytest
from sqlalchemy import select

from bot.records.log import Kind
from bot.store import schema
from bot.store.models import Base
from bot.version import __version__
from tests.harness import loading, simulator
from tests.harness.dice import LUCK
from tests.harness.nothing_lost import within
from tests.released import interface
from tests.released.keep import RELEASES, reopen

VEX = "Strength +2 (max +3) · reserve 6/10 · bleeding 1"
# The test's own server is added, and cards whose messages are gone are dropped.
CHANGED_BY_A_START = {"servers", "live_cards"}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture
async def reopened(release, database_url, errors):
    # Not from a template, so that the bot's own start does the upgrade.
    await loading.put_back(release / "stored.db", database_url)
    async with reopen(database_url) as server:
        yield server


def stored(release, query):
    with closing(sqlite3.connect(f"{(release / 'stored.db').as_uri()}?immutable=1", uri=True)) as db:
        return [value for (value,) in db.execute(query)]


def tables_of(release):
    names = stored(release, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return set(names) - {"alembic_version", "sqlite_sequence"}


def with_its_turn_stored(campaign):
    """Schema 0002 did not store a fight's first turn, which in its kept fight is Ivy's."""
    if campaign["version"] == 2:
        [ivy] = [character for character in campaign["characters"] if character["name"] == "Ivy"]
        ivy["condition"]["last_turn"] = {"round": 1, "ended": False}
    return campaign


def log_of(data):
    columns = ("Entry", "Turn", "By", "Character", "Undone")
    return [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(data.decode("utf-8-sig")))]


def test_every_released_schema_is_kept():
    released = schema.revisions()[:-1] if "dev" in __version__ else schema.revisions()
    assert set(released) <= {folder.name for folder in RELEASES}, "Run python -m tests.released.keep"


def test_it_is_kept_with_every_kind_of_entry_that_it_had(release):
    had = set(json.loads((release / "kinds.json").read_bytes())["entries"])
    assert set(stored(release, "SELECT kind FROM entries")) == had <= set(get_args(Kind))


def test_the_latest_is_kept_with_rows_in_every_table_and_every_kind_of_draft():
    release = RELEASES[-1]
    assert [
        name for name in tables_of(release) if stored(release, f"SELECT count(*) FROM {name}") == [0]
    ] == []
    had = set(json.loads((release / "kinds.json").read_bytes())["drafts"])
    assert set(stored(release, "SELECT kind FROM drafts")) == had <= set(interface.kinds()["drafts"])


async def test_every_row_is_read(release, reopened):
    def rows(session):
        return {name: len(session.execute(select(t)).all()) for name, t in Base.metadata.tables.items()}

    now = await reopened.bot.services.database.read(rows)
    for name in tables_of(release) - CHANGED_BY_A_START:
        assert [now[name]] == stored(release, f"SELECT count(*) FROM {name}"), name


async def test_the_campaign_is_as_it_was_left(release, reopened):
    files = await (await reopened.gm.does("/campaign export")).files()
    kept = with_its_turn_stored(json.loads((release / "campaign.json").read_bytes()))
    assert within(kept, json.loads(files["campaign.json"]))
    assert log_of(files["log.csv"]) == log_of((release / "log.csv").read_bytes())
    assert VEX in await reopened.ana("/degree test attribute:Strength", dice=LUCK[0])
    assert "Wyrm" not in await reopened.ana("/sheet list")


async def test_its_entries_can_be_undone_back_to_the_start(reopened):
    for _ in range(300):
        if (reply := await reopened.gm("/undo")).refusal:
            break
        if "Delete" in reply.buttons:
            await reopened.gm.taps(reply, "Delete")
    assert "left to undo" in reply
    emptied = json.loads((await reopened.gm.exports("/campaign export"))["campaign.json"])
    assert (emptied["characters"], emptied["turn"], emptied["rules"]["need_cap"]) == ([], 0, False)


@pytest.mark.parametrize(
    ("person", "label", "dice", "words"),
    [
        ("gm", "Next turn", (), "reserve 5/10 · bleeding 1"),
        ("gm", "Undo", (), "Strength +3 (max +3) · reserve 10/10"),
        ("gm", "Reveal", (), "Will +1 (max +1) · reserve 7/10"),
        ("ana", "Roll", LUCK[5], "Success · degree +3"),
        ("bo", "Fail", (), "Chose to fail"),
    ],
)
async def test_a_button_it_posted_still_works(release, reopened, person, label, dice, words):
    custom_id = json.loads((release / "buttons.json").read_bytes())[label]
    card = (await reopened.gm.does("/roll dice:d6", dice=[1])).messages[0]  # stands in for the old message
    reopened.dice.script(*dice)
    member = reopened.people[person].member
    [reply] = await reopened.deliver(simulator.click(reopened.env, member, reopened.channel, card, custom_id))
    assert words in reply.public


async def test_its_campaign_export_imports(release, table):
    old = (release / "campaign.json").read_bytes()
    await table.gm.does("/campaign import", file=("campaign.json", old))
    again = json.loads((await table.gm.exports("/campaign export"))["campaign.json"])
    # Each server signs its own exports, and whoever imports a campaign becomes its only GM.
    kept = json.loads(old, object_hook=lambda fields: {k: v for k, v in fields.items() if k != "proof"})
    kept.pop("gms", None)
    kept.pop("gm_roles", None)
    kept.pop("left", None)  # their sheets are not on this server
    assert again["gms"] == [str(table.gm.id)]
    assert within(with_its_turn_stored(kept), again)


@pytest.mark.parametrize("name", ["sheets.json", "sheets.csv"])
async def test_its_sheet_exports_import(release, table, name):
    preview = await table.gm.does("/sheet import", file=(name, (release / name).read_bytes()))
    await table.gm.taps(preview, "Import")
    again = (await table.gm.exports("/sheet export"))["sheets.json"]
    assert within(json.loads((release / "sheets.json").read_bytes()), json.loads(again))

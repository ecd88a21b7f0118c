"""Fixtures for every test, and the choice of database.

With THREEFOLD_TEST_EVERYTHING=1, a test runs on PostgreSQL too if it asks for `database_url`, or if it uses
`table` or `copy_template` and is marked `on_postgresql_too`. Mark what can differ there: new SQL, locks, the
order and search of names, deletion, big ids and odd text.
"""

import functools
import gc
import logging
import os
import shutil

import pytest
from sqlalchemy import make_url

from tests.harness import compiled_sql, postgres, templates
from tests.harness.table import open_table

EVERYTHING = bool(os.environ.get("THREEFOLD_TEST_EVERYTHING"))


def pytest_configure():
    compiled_sql.share_between_engines()


def pytest_generate_tests(metafunc):
    is_marked = metafunc.definition.get_closest_marker("on_postgresql_too") is not None
    wants_postgresql = is_marked or "database_url" in metafunc.fixturenames
    if wants_postgresql and "database_kind" in metafunc.fixturenames:
        kinds = ["sqlite", "postgresql"] if EVERYTHING else ["sqlite"]
        metafunc.parametrize("database_kind", kinds)


def pytest_collection_finish():
    """Spares the garbage collector from searching all that was imported, again and again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)


def pytest_terminal_summary(terminalreporter):
    if not EVERYTHING:
        terminalreporter.write_line(
            "Skipped: the second run of the tests that can differ on PostgreSQL. "
            "THREEFOLD_TEST_EVERYTHING=1 includes it."
        )


@pytest.fixture(scope="session")
def cluster():
    if not EVERYTHING:
        pytest.skip("PostgreSQL: install it and set THREEFOLD_TEST_EVERYTHING=1")
    running = postgres.Cluster(in_memory=True)
    yield running
    running.destroy()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/threefold.db"


@pytest.fixture
def database_kind():
    return "sqlite"


@pytest.fixture
def database_url(request, database_kind, sqlite_url):
    """The URL of an empty database, which has no tables yet."""
    if database_kind == "sqlite":
        return sqlite_url
    return request.getfixturevalue("cluster").new_database()


@pytest.fixture(scope="session")
def template_of(request, tmp_path_factory):
    """Gives a function that returns the URL of a migrated database, which it makes when first asked."""

    @functools.cache
    def make(database_kind, *, kept):
        if database_kind == "sqlite":
            url = f"sqlite:///{tmp_path_factory.mktemp('template')}/threefold.db"
        else:
            url = request.getfixturevalue("cluster").new_database()
        templates.migrate(url, kept)
        return url

    return make


@pytest.fixture
def copy_template(request, database_kind, template_of, sqlite_url):
    """Gives a function that returns the URL of a migrated database for this test alone.

    It has the rows of `kept`, a file that a release stored, or no rows.
    """

    def copy(kept=None):
        template = template_of(database_kind, kept=kept)
        if database_kind == "sqlite":
            shutil.copy(make_url(template).database, make_url(sqlite_url).database)
            return sqlite_url
        return request.getfixturevalue("cluster").new_database(template=template)

    return copy


@pytest.fixture
def migrated_url(copy_template):
    """The URL of a database that has its tables, and no rows."""
    return copy_template()


@pytest.fixture
def errors():
    """What was logged as ERROR. Any left in it fail the test."""
    handler, logged = logging.Handler(logging.ERROR), []
    handler.emit = logged.append
    logging.root.addHandler(handler)
    yield logged
    logging.root.removeHandler(handler)
    assert not logged, "\n".join(map(logging.Formatter().format, logged))


@pytest.fixture
async def table(migrated_url, errors):
    async with open_table(migrated_url) as opened:
        yield opened


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """simcord waits out every short sleep in real time."""
    monkeypatch.setattr("bot.cogs.live.card_updater.GATHER", 0)
    monkeypatch.setattr("bot.cogs.live.card_updater.PAUSES", (0.01, 0.01))
    monkeypatch.setattr("bot.cogs.live.card_updater.RECHECK", 70)  # longer than it waits for
    monkeypatch.setattr("bot.cogs.runtime.retries.PAUSES", (0, 0))
    monkeypatch.setattr("bot.cogs.runtime.retries.LANDING", 0)

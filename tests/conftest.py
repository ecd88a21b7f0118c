import logging
import os

import pytest

from tests.harness import postgres
from tests.harness.table import open_table

EVERYTHING = bool(os.environ.get("THREEFOLD_TEST_EVERYTHING"))


def pytest_terminal_summary(terminalreporter):
    if not EVERYTHING:
        terminalreporter.write_line(
            "Skipped: the second run of every storage and command test, on PostgreSQL. "
            "THREEFOLD_TEST_EVERYTHING=1 includes it."
        )


@pytest.fixture(scope="session")
def cluster():
    if not EVERYTHING:
        pytest.skip("PostgreSQL: install it and set THREEFOLD_TEST_EVERYTHING=1")
    running = postgres.Cluster()
    yield running
    running.destroy()


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/threefold.db"


@pytest.fixture(params=["sqlite", "postgresql"] if EVERYTHING else ["sqlite"])
def database_url(request, sqlite_url):
    return sqlite_url if request.param == "sqlite" else request.getfixturevalue("cluster").new_database()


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
async def table(database_url, errors):
    async with open_table(database_url) as opened:
        yield opened


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """simcord waits out every short sleep in real time."""
    monkeypatch.setattr("bot.cogs.live.card_updater.GATHER", 0)
    monkeypatch.setattr("bot.cogs.live.card_updater.PAUSES", (0.01, 0.01))
    monkeypatch.setattr("bot.cogs.runtime.delivery.PAUSES", (0, 0))

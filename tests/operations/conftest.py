import asyncio

import discord as discord_py
import pytest

from bot.hosting import cli
from tests.harness import standin
from tests.harness.host import SETTINGS, Host


@pytest.fixture
async def discord():
    async with standin.serve() as serving:
        yield serving


@pytest.fixture
async def host(discord, tmp_path):
    hosting = Host(discord, tmp_path)
    yield hosting
    hosting.kill_all()


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty working folder, and no settings."""
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    return tmp_path


@pytest.fixture
def threefold(folder, monkeypatch, capsys):
    """Runs a command that should end before it logs in, and returns its exit code and all it printed."""

    def run(*arguments, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(name, value)
        with monkeypatch.context() as patch:
            patch.setattr(discord_py.http.Route, "BASE", "nowhere:")  # in case it does not
            return cli.main(arguments), "".join(capsys.readouterr())

    return run


@pytest.fixture
def command(threefold):
    """The same, from inside a test's event loop."""
    return lambda *arguments, **settings: asyncio.to_thread(threefold, *arguments, **settings)

"""docs/library.md: its examples run, and its table is the API that the code declares."""

import re
import subprocess
import sys
from pathlib import Path

from bot.client import Threefold
from tests.released import interface
from tests.released.test_interface import breaks_in

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs/library.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_the_rules_engine_and_its_example_need_neither_discord_nor_a_database():
    code = f"""
import doctest, importlib, pkgutil, sys
sys.modules.update(dict.fromkeys(["discord", "sqlalchemy", "alembic", "aiosqlite"]))  # unimportable
import bot.rules
for module in pkgutil.walk_packages(bot.rules.__path__, "bot.rules."):
    importlib.import_module(module.name)
print(doctest.testfile({str(PAGE)!r}, module_relative=False, encoding="utf-8"))
"""
    run = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True, check=False)
    assert run.stdout == f"TestResults(failed=0, attempted={TEXT.count('>>> ')})\n", run.stdout + run.stderr


async def test_the_example_of_create_bot_gets_as_far_as_logging_in(monkeypatch, tmp_path):
    started = []

    async def start(threefold, token):  # the one step that needs the real Discord
        await threefold.services.database.migrate()
        started.append((threefold, token))

    monkeypatch.setattr(Threefold, "start", start)
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(from bot.client .*?)```", TEXT, re.DOTALL)[1], names)
    await names["serve"]("a token")
    [(threefold, token)] = started
    assert (token, threefold.is_closed(), (tmp_path / "threefold.db").exists()) == ("a token", True, True)


def test_the_table_lists_the_modules_that_declare_the_api():
    listed = re.findall(r"`(bot\.[\w.]+)`", TEXT[TEXT.index("| Module |") :])
    assert sorted(listed) == sorted(module.__name__ for module in interface.supported())


def test_the_next_release_can_pin_every_supported_name():
    pins = interface.names()
    assert pins["bot.client"]["create_bot"][0] == "database_url"
    assert "damaged" in pins["bot.rules.reserves"]["Reserve"]
    for module in interface.supported():
        assert list(breaks_in(module, pins[module.__name__], module.__name__)) == []

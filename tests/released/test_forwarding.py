"""An old name leads to the very object that the new one does."""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from bot.compat import forwarding
from tests.released.keep import HERE


def test_an_old_module_is_the_new_one():
    for old, new in forwarding.MODULES.items():
        assert import_module(old) is import_module(new)
        assert not Path(old.replace(".", "/")).with_suffix(".py").exists(), f"{old} would never be found"


def test_old_imports_work_in_a_fresh_interpreter():
    code = """
from bot.play.table import Table
from bot.play import finding
from bot.records.log import Logged, LogEntry
from bot.cogs.reserves import Turns
import bot.play.core.lookup, bot.cogs.turns
assert finding is bot.play.core.lookup and Logged is LogEntry and Turns is bot.cogs.turns.Turns
assert Table.sit_at is Table.switch_campaign and Logged.veiled is LogEntry.has_gm_numbers
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).stderr == b""


def test_a_name_that_never_was_is_still_an_error():
    with pytest.raises(AttributeError):
        _ = import_module("bot.rules.flux").Logged
    with pytest.raises(ModuleNotFoundError):
        import_module("bot.play.nothing")


async def test_a_running_bot_has_its_old_attributes(table):
    assert table.bot.desk is table.bot.services
    assert table.bot.desk.alarm is table.bot.services.defer_timer


def test_a_renamed_class_is_the_same_class_wherever_the_release_had_it():
    names = json.loads((HERE / "0001" / "names.json").read_bytes())
    renamed = [(module, old) for module in names for old in names[module] if old in forwarding.RENAMED]
    assert {old for _, old in renamed} >= {"Desk", "Done", "Recipe"}
    for place, old in renamed:
        module = import_module(place)
        assert getattr(module, old) is getattr(module, forwarding.RENAMED[old])

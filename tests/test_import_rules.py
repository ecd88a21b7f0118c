"""Each import rule in pyproject.toml refuses what it is there to refuse, on a scratch copy of the code.

Those rules cover only bot/. The rules for tests/ and benchmarks/ are here.
"""

import ast
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LINT = "from importlinter.cli import lint_imports; raise SystemExit(lint_imports(no_cache=True))"

# A new file, what it imports, and what the report then says.
BREACHES = {
    "newcomer/__init__.py": ("bot.hosting.cli", "not listed as layers:\n\n- bot.newcomer"),
    "cogs/breach.py": ("bot.store.models", "bot.cogs.breach -> bot.store.models"),
    "ui/breach.py": ("discord", "bot.ui.breach -> discord"),
    "play/core/breach.py": ("bot.play.turns", "bot.play.core.breach -> bot.play.turns"),
    "cogs/runtime/breach.py": ("bot.cogs.turns", "bot.cogs.runtime.breach -> bot.cogs.turns"),
    "files/breach.py": ("sqlalchemy", "bot.files.breach -> sqlalchemy"),
    "text/breach.py": ("bot.rules.dice", "bot.text.breach -> bot.rules.dice"),
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """One run serves every breach. Nothing imports the new files, so none can be reported for another."""
    copy = tmp_path_factory.mktemp("imports")
    shutil.copytree(ROOT / "bot", copy / "bot", ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    for path, (imported, _) in BREACHES.items():
        (copy / "bot" / path).parent.mkdir(exist_ok=True)
        (copy / "bot" / path).write_text(f"import {imported}\n")
    run = subprocess.run([sys.executable, "-c", LINT], cwd=copy, capture_output=True, check=False)
    assert run.returncode == 1, run
    return run.stdout.decode(errors="replace")


@pytest.mark.parametrize("path", BREACHES)
def test_a_breach_is_reported(report, path):
    _, words = BREACHES[path]
    assert re.search(r"\s+".join(map(re.escape, words.split())), report), report


def imports_in(folder):
    """Yields each file's path with the full name of each thing that it imports."""
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


def test_no_test_imports_a_benchmark():
    for path, name in imports_in("tests"):
        assert name.split(".")[0] != "benchmarks", f"{path} imports {name}"


@pytest.mark.parametrize("folder", ["benchmarks", "tests/harness"])
def test_the_harness_is_all_that_tests_share_with_benchmarks(folder):
    for path, name in imports_in(folder):
        if name.split(".")[0] == "tests":
            assert name.startswith("tests.harness."), f"{path} imports {name}"

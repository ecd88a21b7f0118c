"""docs/architecture.md names only what exists, and leaves out no package or table."""

import re
from pathlib import Path

from bot.store.models import Base

ROOT = Path(__file__).parents[2]
TEXT = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
QUOTED = set(re.findall(r"`([^`]+)`", TEXT))


def section(title):
    return TEXT.split(f"\n## {title}\n")[1].split("\n## ")[0]


def test_every_file_that_it_names_exists():
    paths = {word for word in QUOTED if re.fullmatch(r"[\w/]+(\.py|/)", word) and "fourth" not in word}
    homes = (ROOT, ROOT / "bot", ROOT / "tests/released")
    assert len(paths) > 30
    assert {path for path in paths if not any((home / path).exists() for home in homes)} == set()


def test_every_class_and_table_of_games_that_it_names_is_defined():
    source = "\n".join(path.read_text(encoding="utf-8") for path in ROOT.glob("bot/**/*.py"))
    defined = set(re.findall(r"^ *(?:class )?(\w+)[(:= ]", source, re.MULTILINE)) | {
        "None",
        "THREEFOLD_SCREENSHOTS",
    }
    names = {word for word in QUOTED if re.fullmatch(r"_?[A-Z]\w+", word)}
    assert len(names) > 20
    assert names - defined == set()


def test_it_lists_every_package():
    assert {f"{path.parent.name}/" for path in ROOT.glob("bot/*/__init__.py")} <= QUOTED


def test_the_data_model_lists_every_table():
    about_the_tables = section("Data model").split("\n\n")[1]
    assert set(re.findall(r"`([a-z_]+)`", about_the_tables)) == set(Base.metadata.tables)

"""No other user of the machine can open the data or the token, and git passes over both."""

import os
import re
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from bot.store import schema
from tests.harness import postgres
from tests.harness.host import CHECKOUT
from tests.harness.table import open_table
from tests.released.keep import HERE

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no modes")

VEX = "/sheet create name:Vex system:degree stats:Strength +3"
LIVE = ["threefold.db", "threefold.db-wal", "threefold.db-shm"]
MANUAL = (CHECKOUT / "docs/hosting.md").read_text()


@pytest.fixture(params=[0o000, 0o022, 0o277], ids=oct)
def umask(request, folder):
    before = os.umask(request.param)
    yield
    os.umask(before)


def modes(folder):
    return {file.name: stat.S_IMODE(file.stat().st_mode) for file in folder.iterdir()}


def as_an_older_release_left_it(folder):
    for name in ("threefold.db", "threefold.db.before-0002"):
        shutil.copy(HERE / "0002/stored.db", folder / name).chmod(0o644)


async def test_a_new_database_its_backup_and_its_copy(umask, command, sqlite_url, folder, errors):
    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
        assert (await command("backup", "backup.db"))[0] == 0
        assert (await command("copy", "sqlite:///moved.db"))[0] == 0
        assert modes(folder) == dict.fromkeys([*LIVE, "backup.db", "moved.db"], 0o600)


async def test_each_file_is_private_before_sqlite_opens_it(umask, command, sqlite_url, folder, monkeypatch):
    opened, connect = {}, sqlite3.connect

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        for name, mode in modes(folder).items():
            opened.setdefault(name, mode)
        return connection

    shutil.copy(HERE / "0001/stored.db", folder / "threefold.db").chmod(0o644)
    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", watched)
    assert (await command("copy", "sqlite:///moved.db"))[0] == 0
    assert (await command("backup", "backup.db"))[0] == 0
    for name in ("moved.db", "backup.db", f"threefold.db.before-{schema.head()}"):
        assert opened[name] == 0o600, name


async def test_a_database_behind_a_link(umask, sqlite_url, folder, errors):
    (disk := folder / "disk").mkdir()
    disk.chmod(0o700)
    (folder / "threefold.db").symlink_to(disk / "threefold.db")
    async with open_table(sqlite_url) as table:
        await table.ana.does(VEX)
        assert modes(disk) == dict.fromkeys(LIVE, 0o600)


async def test_the_files_of_an_older_release_are_tightened(sqlite_url, folder, errors):
    as_an_older_release_left_it(folder)
    with closing(sqlite3.connect(folder / "threefold.db")) as other:
        other.execute("PRAGMA journal_mode=WAL")
        other.execute("SELECT * FROM servers").fetchall()
        assert modes(folder)["threefold.db-wal"] == 0o644
        async with open_table(sqlite_url):
            assert set(modes(folder).values()) == {0o600}


async def test_the_bot_starts_where_modes_cannot_be_changed(sqlite_url, folder, errors, monkeypatch, caplog):
    def refuse(*_):
        raise PermissionError(1, "Operation not permitted")

    as_an_older_release_left_it(folder)
    monkeypatch.setattr(Path, "chmod", refuse)
    async with open_table(sqlite_url) as table:
        await table.ana.does("/sheet list")
    assert f"Other users can open {folder / 'threefold.db'}," in caplog.text


def test_doctor_says_how_to_mend_each_open_file(threefold, folder):
    as_an_older_release_left_it(folder)
    (folder / ".env").write_text("DISCORD_TOKEN=hunter2")
    (folder / ".env").chmod(0o640)
    before = modes(folder)
    code, said = threefold("doctor")
    assert (code, "hunter2" in said, modes(folder)) == (1, False, before)
    mends = re.findall(r"^PROBLEM .* Run: (.*)", said, re.MULTILINE)
    assert len(mends) == 3
    for mend in mends:
        subprocess.run(mend, shell=True, check=True)
    assert threefold("doctor")[0] == 0


@pytest.mark.parametrize("page", ["README.md", "docs/hosting.md", ".env.example"])
def test_the_printed_step_makes_a_private_env(folder, page):
    [step] = re.findall(r"\b(?:cp|install) [^`\n]*\.env\.example \.env", (CHECKOUT / page).read_text())
    shutil.copy(CHECKOUT / ".env.example", folder)
    subprocess.run(step, shell=True, check=True, umask=0o022)
    assert modes(folder)[".env"] == 0o600


def test_the_printed_step_makes_a_private_dump(cluster, folder):
    [step] = re.findall(r"^.*pg_dump --.*", MANUAL, re.MULTILINE)
    name = cluster.new_database().rpartition("/")[2]
    settings = {"PGHOST": "127.0.0.1", "PGPORT": str(cluster.port), "PGUSER": "threefold"}
    settings["PATH"] = f"{postgres.binaries()}:{os.defpath}"
    subprocess.run(step.replace(" threefold)", f" {name})"), shell=True, check=True, umask=0, env=settings)
    assert list(modes(folder).values()) == [0o600]


@pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")
def test_git_ignores_every_database_and_backup_that_the_manual_names(folder):
    text = MANUAL.replace("$(date +%F)", "2030-01-31").replace("<schema>", "0002")
    private = {".env", ".env.txt", *re.findall(r"[\w-]+\.(?:db|dump)\b(?:[.-][\w-]+)?", text)}
    assert private >= {"backup.db", "threefold-2030-01-31.dump", "threefold.db.before-0002", LIVE[1]}
    shutil.copy(CHECKOUT / ".gitignore", folder)
    subprocess.run(["git", "init", "--quiet"], check=True)
    asked = ["git", "check-ignore", *private, ".env.example", "tests/released/0003/stored.db"]
    assert set(subprocess.run(asked, check=True, capture_output=True, text=True).stdout.split()) == private

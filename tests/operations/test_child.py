"""The child process that reads uploads and writes large exports."""

import asyncio
import json
import os
import signal
import subprocess
import sys

import psutil
import pytest

from bot import files
from bot.cogs.runtime.file_work import FileWork
from bot.errors import Refusal
from bot.files import exports, merging, uploads
from bot.ui.imports import previews
from bot.workers import child as child_module
from bot.workers.child import Child
from tests.harness.host import CHECKOUT
from tests.harness.waiting import until


@pytest.fixture
def child():
    yield (one := Child())
    one.stop()


async def test_it_serves_job_after_job_and_ends_when_idle(child, monkeypatch):
    first = await child.run(os.getpid)
    assert await child.run(print, "Stray output must not garble a reply") is None
    for number in (signal.SIGINT, signal.SIGTERM):  # the bot finishes its answers after these
        os.kill(first, number)
    monkeypatch.setattr(child_module, "IDLE_SECONDS", 0)
    assert await child.run(os.getpid) == first != os.getpid()
    await until(lambda: not psutil.pid_exists(first))
    assert await child.run(os.getpid) != first


async def test_a_refusal_comes_back_as_it_was_worded(child):
    with pytest.raises(Refusal) as there:
        await child.run(files.read_campaign, b"Dear diary", "diary.txt")
    with pytest.raises(Refusal) as here:
        files.read_campaign(b"Dear diary", "diary.txt")
    assert str(there.value) == str(here.value)


async def test_one_that_dies_fails_only_its_own_job(child):
    with pytest.raises(RuntimeError, match="out of memory"):
        await child.run(os._exit, 1)
    assert await child.run(sum, [1, 2]) == 3


async def test_a_job_that_never_ends_is_stopped_and_refused():
    child = Child(time_limit=0.01)
    before = set(psutil.Process().children())
    with pytest.raises(Refusal, match=r"took more than 0\.01 seconds, so I stopped it"):
        await child.run(signal.pause)
    assert set(psutil.Process().children()) <= before
    child._time_limit = 60
    assert await child.run(sum, [1, 2]) == 3
    child.stop()


def test_a_program_with_no_main_guard_runs_once(tmp_path):
    script = tmp_path / "program.py"
    script.write_text(
        "import asyncio\n"
        "from bot.workers.child import Child\n"
        "print('Started', flush=True)\n"
        "print(asyncio.run(Child().run(sum, [1, 2])))\n"
    )
    environment = os.environ | {"PYTHONPATH": str(CHECKOUT)}
    done = subprocess.run(
        [sys.executable, script], env=environment, capture_output=True, text=True, check=True
    )
    assert (done.stdout, done.stderr) == ("Started\n3\n", "")


async def test_a_running_bot_draws_in_a_child_that_ends_with_it(host, discord, migrated_url):
    bot = await host.start(migrated_url)
    assert "%" in await discord.run("degree odds", attribute="2")
    process = psutil.Process(bot.pid)
    [child] = process.children()
    assert any("matplotlib" in mapped.path for mapped in child.memory_maps())
    assert not any("matplotlib" in mapped.path for mapped in process.memory_maps())
    bot.kill()
    await until(lambda: not child.is_running() or child.status() == psutil.STATUS_ZOMBIE)


def test_starting_imports_no_heavy_library():
    script = "import sys, bot.hosting.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True).split()
    assert not {
        "alembic",
        "chardet",
        "clevercsv",
        "lark",
        "matplotlib",
        "rapidfuzz",
        "numpy",
        "openpyxl",
        "PIL",
        "simcord",
    } & set(loaded)


async def test_uploads_large_previews_and_exports_are_left_to_it(table, monkeypatch):
    """The functions that are taken away here are still there in the child."""
    monkeypatch.setattr(uploads, "check_size", None)
    monkeypatch.setattr(exports, "_json", None)
    monkeypatch.setattr(previews, "_character_lines", None)
    party = "Name,System,Strength\n" + "".join(f"Guard {number},degree,1\n" for number in range(60))
    await table.gm.taps(await table.gm.does("/sheet import", file=("party.csv", party.encode())), "Import")
    for line, name in ("/sheet export", "sheets.json"), ("/campaign export", "campaign.json"):
        assert len(json.loads((await (await table.gm.does(line)).files())[name])["characters"]) == 60


async def test_rows_are_merged_into_known_sheets_there_and_a_receipt_details_the_first(table, monkeypatch):
    async def import_guards(strength):
        party = "Name,System,Strength\n" + "".join(
            f"Guard {number},degree,{strength}\n" for number in range(30)
        )
        preview = await table.gm.does("/sheet import", file=("party.csv", party.encode()))
        return preview.text, (await table.gm.taps(preview, "Import")).text

    await import_guards(1)
    monkeypatch.setattr(merging, "read_row", None)
    preview, receipt = await import_guards(2)
    assert preview.count("Strength +2 (was 1)") == 30
    assert (receipt.count("Strength +2 (was 1)"), receipt.count("stats changed")) == (25, 5)
    assert "Strength +2" in await table.gm.does("/sheet show character:Guard 29")


@pytest.mark.parametrize("is_large", [True, False])
async def test_only_a_large_job_ends_its_process(is_large):
    process_id = await FileWork().run(1, lambda child: child.run(os.getpid), is_large=is_large)
    assert psutil.pid_exists(process_id) != is_large


async def test_a_small_job_passes_another_servers_large_one_and_a_second_large_one_waits():
    file_work, let_go, begun = FileWork(), asyncio.Event(), {}

    def start(server_id, *, is_large):
        async def job(child):
            begun[server_id] = child
            await let_go.wait()

        return asyncio.create_task(file_work.run(server_id, job, is_large=is_large))

    jobs = [start(1, is_large=True), start(2, is_large=True)]
    await until(lambda: begun)
    jobs.append(start(3, is_large=False))
    await until(lambda: 3 in begun)
    assert list(begun) == [1, 3]
    assert begun[1] is not begun[3]
    let_go.set()
    await asyncio.gather(*jobs)
    assert 2 in begun

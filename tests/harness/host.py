"""`threefold` as whoever hosts it runs it: a process, in a folder of its own."""

import multiprocessing
import os
from pathlib import Path

from bot.hosting.config import Settings
from tests.harness import launcher
from tests.harness.standin import TOKEN
from tests.harness.waiting import until

CHECKOUT = Path(__file__).parents[2]
SETTINGS = [name.upper() for name in Settings.model_fields]

# Importing the bot takes far longer than starting it, so each process is forked from one that has.
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(
    ["bot.hosting.cli", "bot.store.postgres", "sqlalchemy.dialects.postgresql", "pytest"]
)


def clean_environment():
    return {name: value for name, value in os.environ.items() if name.upper() not in SETTINGS}


class Host:
    def __init__(self, discord, folder):
        self.discord = discord
        self.folder = folder
        self._processes = []

    @property
    def log(self):
        """All that every process has printed."""
        output = self.folder / "output"
        return output.read_text() if output.exists() else ""

    def launch(self, url, *arguments, **settings):
        environment = clean_environment() | {"DISCORD_TOKEN": TOKEN, "DATABASE_URL": url}
        environment |= {"DICE_PICTURES": "false"} | settings
        given = self.discord.url, self.folder, environment, arguments or ["run"]
        process = _PROCESSES.Process(target=launcher.run, args=given)
        process.start()
        self._processes.append(process)
        return process

    async def start(self, url, **settings):
        """Returns once it is connected."""
        before = len(self.discord.sockets)
        process = self.launch(url, **settings)
        await until(lambda: len(self.discord.sockets) > before or not process.is_alive())
        assert process.is_alive(), self.log
        return process

    def kill_all(self):
        for process in self._processes:
            process.kill()
            process.join()


async def exit_code(process):
    await until(lambda: not process.is_alive())
    return process.exitcode

"""A table to measure at: the test harness's, on a database in a temporary folder."""

from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.rules.degree import ATTRIBUTES
from tests.harness.dice import LUCK
from tests.harness.table import open_table

NAMES = [f"Hero {letter}" for letter in "ABCDEFGHIJ"]


class FailingDice:
    """Every Degree test comes to −1 on the dice."""

    faces = ()

    def __init__(self):
        self._faces = cycle(LUCK[-1])

    def script(self):
        pass

    def randint(self, low, high):
        return next(self._faces)


@asynccontextmanager
async def seated(path=None):
    with TemporaryDirectory() as folder:
        path = path or Path(folder) / "bench.db"
        async with open_table(f"sqlite+aiosqlite:///{path}", FailingDice()) as table:
            await table.gm.does("/campaign create name:Bench")
            for name in NAMES:
                await table.ana.does(
                    f"/sheet create name:{name} system:degree stats:Strength 0, skill Climbing 1"
                )
            yield table, path


def targets():
    """Every reserve of every character in turn, so that none reaches its floor."""
    return cycle(f"attribute:{attribute} character:{name}" for attribute in ATTRIBUTES for name in NAMES)

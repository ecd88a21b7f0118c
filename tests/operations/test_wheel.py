import subprocess
import sys
from zipfile import ZipFile

from tests.harness.host import CHECKOUT, clean_environment

_ROLL_IN_THE_DEMO = """
import asyncio, sys
from bot.hosting import demo
from bot.store import schema
assert str(schema.MIGRATIONS).startswith(sys.argv[1]), schema.MIGRATIONS

async def roll():
    async with demo.table() as page:
        reply = await page.viewers[1].slash(page.channel, "degree test", attribute="Strength")
        print(ascii(reply.response.embeds[0].description))

asyncio.run(roll())
"""


def test_the_wheel_alone_runs_the_demo(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=CHECKOUT, check=True)
    installed = tmp_path / "installed"
    with ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
    roll = [sys.executable, "-c", _ROLL_IN_THE_DEMO, installed]
    environment = clean_environment() | {"PYTHONPATH": str(installed)}
    assert "Vex" in subprocess.check_output(roll, cwd=tmp_path, env=environment, text=True)

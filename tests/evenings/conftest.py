import os
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import sync_playwright

from tests.evenings.phone import WIDTH, Phone

_OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


@pytest.fixture
def server():
    """Which server the phone opens: the demo's, or an "empty" one."""
    return "demo"


@pytest.fixture
def phone(request, server):
    chromium = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if not (chromium and os.environ.get("THREEFOLD_TEST_EVERYTHING")):
        assert not os.environ.get("THREEFOLD_TEST_EVERYTHING"), "Chromium is not on the PATH"
        pytest.skip("an evening in the browser: install Chromium and set THREEFOLD_TEST_EVERYTHING=1")
    command = [sys.executable, "-m", "tests.evenings.demo_process", server]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with (
        subprocess.Popen(command, cwd=request.config.rootpath, text=True, **pipes) as demo,
        sync_playwright() as driver,
    ):
        try:
            browser = driver.chromium.launch(executable_path=chromium, args=_OFFLINE)
            page = browser.new_page(viewport={"width": WIDTH, "height": 844}, device_scale_factor=2)
            page.set_default_timeout(180_000)  # a busy machine is slow to draw a long channel
            page.goto(demo.stdout.readline())
            yield Phone(page, demo.stdin, request.node.name.removeprefix("test_"))
            page.click(".session-menu summary")
            page.click("#close")
            assert demo.communicate(timeout=60)[1] == ""
        finally:
            demo.kill()

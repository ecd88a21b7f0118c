"""Runs a function in a child process, where it can neither hold the bot's GIL nor add to its memory for good.

Not multiprocessing, whose children import the main script, and so would start a second bot.
"""

import asyncio
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

IDLE_SECONDS = 30.0
_SERVE = "import sys; sys.path[:] = sys.argv[1:]; from bot.workers.child import serve; serve()"


class Child:
    """One job at a time. The process starts when it is needed, and ends when it has been idle a while."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="child")
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """The function, its arguments and its result must pickle. What it raises is raised here."""
        job = partial(function, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, job)

    def stop(self) -> None:
        """Once the job in hand is done."""
        with self._lock:
            if self._idle:
                self._idle.cancel()
            process, self._process = self._process, None
            if process:
                with suppress(BrokenPipeError), process:
                    process.kill()

    def _run(self, job: Callable[[], T]) -> T:
        with self._lock:
            if self._idle:
                self._idle.cancel()
            if not self._process or self._process.poll() is not None:
                self.stop()
                command = [sys.executable, "-c", _SERVE, *sys.path]
                self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            try:
                result, error = _exchange(self._process, job)
            except BaseException:
                self.stop()  # half a message may be left in a pipe
                raise
            self._idle = threading.Timer(IDLE_SECONDS, self.stop)
            self._idle.daemon = True
            self._idle.start()
        if error:
            raise error
        return result


def serve() -> None:
    """The child's side. It ends when the bot does, so a signal to both lets the job in hand finish."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    replies, sys.stdout = sys.stdout.buffer, sys.stderr
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_outcome(pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except Exception as error:  # noqa: BLE001 - the parent raises it
        error.add_note(f"In the child process: {traceback.format_exc()}")
        return None, error


def _exchange(process: subprocess.Popen[bytes], job: Callable[[], T]) -> tuple[T, Exception | None]:
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        outcome: tuple[T, Exception | None] = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise RuntimeError("The child process ended in mid-job. It may have run out of memory.") from error
    return outcome

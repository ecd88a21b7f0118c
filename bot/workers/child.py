"""Runs a function in a child process, where it can neither hold the bot's GIL nor add to its memory for good.

This uses `subprocess` directly. The children of multiprocessing and Pebble import the main script, which
would start a second bot in a program that has no `__main__` guard. Those of loky do not, but it keeps two
more processes for as long as the bot runs, and its child outlives a bot that is killed.
"""

import asyncio
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from bot.errors import Refusal

P = ParamSpec("P")
T = TypeVar("T")

IDLE_SECONDS = 30.0
JOB_SECONDS = 120.0
_START = "import sys; sys.path[:] = sys.argv[1:]; from bot.workers.child_main import serve; serve()"


class Child:
    """Runs one job at a time. The process starts when it is needed, and ends when it has been idle a while.

    A job that takes more than `time_limit` seconds is stopped and refused. None sets no limit.
    """

    def __init__(self, *, time_limit: float | None = JOB_SECONDS) -> None:
        self._time_limit = time_limit
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="child")
        self._lock = threading.RLock()
        self._process: subprocess.Popen[bytes] | None = None
        self._idle_timer: threading.Timer | None = None

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Returns what the function returns, or raises what it raises. All that is passed must pickle."""
        job = partial(function, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._run, job)

    def stop(self) -> None:
        """Ends the process, once the job in hand is done."""
        with self._lock:
            self._cancel_idle_timer()
            if self._process:
                with suppress(OSError), self._process:  # closing a broken pipe raises
                    self._process.kill()
                self._process = None

    def _run(self, job: Callable[[], T]) -> T:
        with self._lock:
            self._cancel_idle_timer()
            try:
                result, error = self._exchange_in_time(self._running_process(), job)
            except BaseException:
                self.stop()  # half a message may be left in a pipe
                raise
            self._idle_timer = _start_timer(IDLE_SECONDS, self.stop)
        if error:
            raise error
        return result

    def _running_process(self) -> subprocess.Popen[bytes]:
        """Returns the process, after starting one if there is none or it has died."""
        if self._process is None or self._process.poll() is not None:
            self.stop()
            command = [sys.executable, "-c", _START, *sys.path]
            self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        return self._process

    def _exchange_in_time(
        self, process: subprocess.Popen[bytes], job: Callable[[], T]
    ) -> tuple[T, Exception | None]:
        """Does `_exchange`, and kills the process if that outlasts the time limit."""
        if self._time_limit is None:
            return _exchange(process, job)
        timed_out = threading.Event()

        def kill() -> None:
            timed_out.set()
            process.kill()

        timer = _start_timer(self._time_limit, kill)
        try:
            return _exchange(process, job)
        finally:
            timer.cancel()
            if timed_out.is_set():
                raise Refusal(
                    f"That took more than {self._time_limit:g} seconds, so I stopped it. "
                    "Try again later, or with a smaller file or fewer characters."
                ) from None

    def _cancel_idle_timer(self) -> None:
        if self._idle_timer:
            self._idle_timer.cancel()


def _start_timer(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True  # so that it does not keep Python from exiting
    timer.start()
    return timer


def _exchange(process: subprocess.Popen[bytes], job: Callable[[], T]) -> tuple[T, Exception | None]:
    """Sends the process a job, and returns the result and the error that it sends back."""
    assert process.stdin
    assert process.stdout
    try:
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        outcome: tuple[T, Exception | None] = pickle.load(process.stdout)
    except (EOFError, OSError, pickle.UnpicklingError) as error:
        raise RuntimeError("The child process ended in mid-job. It may have run out of memory.") from error
    return outcome

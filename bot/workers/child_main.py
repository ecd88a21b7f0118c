"""The program that a `Child` runs: it reads pickled jobs from standard input, and writes their outcomes."""

import pickle
import signal
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress


def serve() -> None:
    """Runs jobs until the bot's end of the pipes closes."""
    # Ctrl+C reaches both processes, and the bot then waits for the job in hand.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    replies = sys.stdout.buffer
    sys.stdout = sys.stderr  # so that a job which prints does not garble its reply
    with suppress(EOFError, BrokenPipeError):
        while True:
            pickle.dump(_run(pickle.load(sys.stdin.buffer)), replies)
            replies.flush()


def _run(job: Callable[[], object]) -> tuple[object, Exception | None]:
    """Returns the job's result and its error, one of which is None."""
    try:
        return job(), None
    except Exception as error:  # noqa: BLE001 - the parent raises it
        error.add_note(f"In the child process: {traceback.format_exc()}")
        return None, error

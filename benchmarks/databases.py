"""Each kind of database, as a function that makes a new one and returns its URL."""

from contextlib import contextmanager
from itertools import count
from tempfile import TemporaryDirectory

from tests.harness.postgres import Cluster


@contextmanager
def sqlite():
    with TemporaryDirectory() as folder:
        yield (f"sqlite+aiosqlite:///{folder}/{number}.db" for number in count()).__next__


@contextmanager
def postgresql():
    cluster = Cluster()
    try:
        cluster.stop()
        cluster.start("-c fsync=on")  # the tests do without
        yield cluster.new_database
    finally:
        cluster.destroy()


KINDS = {"sqlite": sqlite, "postgresql": postgresql}

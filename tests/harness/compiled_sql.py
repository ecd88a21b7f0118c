"""One cache of compiled SQL for the whole run.

A running bot compiles each statement once. Each test has new engines, which would compile them all again.
"""

from sqlalchemy import Engine, event


class SharedCache:
    """SQLAlchemy's keys start with the engine's own dialect object. This files them under its class."""

    def __init__(self):
        self._compiled = {}

    def get(self, key):
        return self._compiled.get(_with_dialect_class(key))

    def __setitem__(self, key, compiled):
        self._compiled[_with_dialect_class(key)] = compiled

    def clear(self):
        """A statement keeps its columns' conversions, so a test that patches one of those calls this."""
        self._compiled.clear()


def _with_dialect_class(key):
    dialect, *statement = key
    return type(dialect), *statement


CACHE = SharedCache()


def share_between_engines():
    @event.listens_for(Engine, "engine_connect")
    def use_the_cache(connection):
        connection.execution_options(compiled_cache=CACHE)

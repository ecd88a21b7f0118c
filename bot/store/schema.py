"""Bringing a database up to this release's schema."""

import logging
from pathlib import Path

from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from bot.errors import CannotStart
from bot.store.models import Base

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parents[2] / "migrations"


def head() -> str | None:
    return ScriptDirectory(MIGRATIONS).get_current_head()


def revision(connection: Connection) -> str | None:
    """None for an empty database. One from a newer release is refused."""
    found = MigrationContext.configure(connection).get_current_revision()
    if found and found not in {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}:
        raise CannotStart(
            f"This database is from a newer release of Threefold (schema {found}), so it was left untouched. "
            "Upgrade Threefold, or restore a backup."
        )
    return found


def drift(connection: Connection) -> list[object]:
    """How the database differs from the models."""
    return list(compare_metadata(MigrationContext.configure(connection), Base.metadata))


def upgrade(connection: Connection) -> None:
    if revision(connection) != head():
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
        log.info("Migrated the database to schema %s", head())

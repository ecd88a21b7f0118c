"""Brings a database up to this release's schema.

Alembic stays in memory once imported, so a start with nothing to migrate does without it.
"""

import logging
from pathlib import Path

from sqlalchemy import Connection, inspect, text

from bot.errors import CannotStart
from bot.store.models import Base

log = logging.getLogger(__name__)

MIGRATIONS = Path(__file__).parents[2] / "migrations"


def revisions() -> list[str]:
    """Returns every revision, oldest first. A migration's file name starts with its revision."""
    return sorted(script.name.partition("_")[0] for script in MIGRATIONS.glob("versions/[0-9]*.py"))


def head() -> str:
    """Returns the newest revision, which is the one that the models describe."""
    return revisions()[-1]


def revision(connection: Connection) -> str | None:
    """Returns the database's revision, or None if it is empty. Refuses a database from a newer release."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    found: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    if found and found not in revisions():
        raise CannotStart(
            f"This database is from a newer release of Threefold (schema {found}), so it was left untouched. "
            "Upgrade Threefold, or restore a backup."
        )
    return found


def drift(connection: Connection) -> list[object]:
    """Returns the ways in which the database differs from the models."""
    from alembic import autogenerate, migration

    context = migration.MigrationContext.configure(connection)
    return list(autogenerate.compare_metadata(context, Base.metadata))


def upgrade(connection: Connection) -> None:
    """Runs the migrations that the database lacks, in the connection's transaction."""
    if revision(connection) == head():
        return
    from alembic import command, config

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(settings, "head")
    log.info("Migrated the database to schema %s", head())

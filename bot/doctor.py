"""`threefold doctor` and `threefold backup`. Neither changes the database."""

from pathlib import Path

from sqlalchemy import text
from sqlalchemy.orm import Session

from bot.config import Settings
from bot.errors import CannotStart, StorageDown
from bot.hosting.online import Finding, examine_application
from bot.store import schema
from bot.store.connect import database_at
from bot.store.sqlite import Sqlite


async def examine(settings: Settings, *, online: bool = False) -> int:
    """Prints each finding, and returns the exit code."""
    findings = [
        (bool(settings.discord_token), f"DISCORD_TOKEN is {'set' if settings.discord_token else 'not set'}")
    ]
    try:
        database = database_at(settings.database_url.get_secret_value())
        try:
            if isinstance(database, Sqlite) and not database.path.exists():
                database.require_folder()
                findings.append((True, f"No database yet: the first run makes {database.path.resolve()}"))
            else:
                findings += await database.read(_examine_database)
        finally:
            await database.close()
    except (CannotStart, StorageDown) as problem:
        findings.append((False, f"Database: {problem}"))
    report = [Finding("ok" if fine else "PROBLEM", finding) for fine, finding in findings]
    if online and settings.discord_token:
        report += await examine_application(settings)
    for verdict, finding in report:
        print(f"{verdict:7} {finding}")
    return int(any(verdict == "PROBLEM" for verdict, _ in report))


async def back_up(settings: Settings, path: Path) -> Path:
    database = database_at(settings.database_url.get_secret_value())
    await database.close()
    if not isinstance(database, Sqlite):
        raise CannotStart("For PostgreSQL, use its own tool: pg_dump --format=custom --file=PATH DATABASE")
    return database.back_up(path)


def _examine_database(session: Session) -> list[tuple[bool, str]]:
    connection = session.connection()
    revision = schema.revision(connection)
    findings = [(True, f"The {connection.dialect.name} database answers")]
    if connection.dialect.name == "sqlite":
        verdict = connection.scalar(text("PRAGMA quick_check"))
        findings.append((verdict == "ok", f"Integrity: {verdict}"))
    if revision != schema.head():
        return [
            *findings,
            (True, f"The next run brings the schema from {revision or 'nothing'} to {schema.head()}"),
        ]
    drift = schema.drift(connection)
    return [
        *findings,
        (not drift, f"Schema {revision} " + (f"differs from the code: {drift}" if drift else "is current")),
    ]

"""`threefold doctor` and `threefold backup`. Neither changes the database."""

import shlex
from functools import partial
from pathlib import Path

from sqlalchemy import text
from sqlalchemy.orm import Session

from bot.errors import CannotStart, StorageDown
from bot.hosting.config import ENV_FILE, Settings
from bot.hosting.online import Finding, examine_application
from bot.store import private_files, schema
from bot.store.connect import database_at
from bot.store.sqlite import Sqlite


async def examine(settings: Settings, *, online: bool = False) -> int:
    """Prints each finding, and returns the exit code."""
    findings = [
        (bool(settings.discord_token), f"DISCORD_TOKEN is {'set' if settings.discord_token else 'not set'}")
    ]
    findings += _examine_modes([ENV_FILE])
    try:
        database = database_at(settings.database_url.get_secret_value())
        try:
            if isinstance(database, Sqlite):
                findings += _examine_modes(database.files())
            if isinstance(database, Sqlite) and not database.path.exists():
                database.require_folder()
                findings.append((True, f"No database yet: the first run makes {database.name}"))
            else:
                findings += await database.read(partial(_examine_database, name=database.name))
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


async def back_up(settings: Settings, path: Path) -> str:
    """Returns what to tell the host."""
    database = database_at(settings.database_url.get_secret_value())
    await database.close()
    if not isinstance(database, Sqlite):
        raise CannotStart(
            "For PostgreSQL, use its own tool: (umask 077 && pg_dump --format=custom --file=PATH DATABASE)"
        )
    copy = database.back_up(path)
    return f"Backed up {database.name} to {copy.resolve()}"


def _examine_modes(files: list[Path]) -> list[tuple[bool, str]]:
    findings = []
    for file in files:
        if private_files.is_open_to_others(file):
            mend = shlex.join(["chmod", "600", str(file.resolve())])
            findings.append((False, f"Other users of this machine can open {file.name}. Run: {mend}"))
    return findings


def _examine_database(session: Session, name: str) -> list[tuple[bool, str]]:
    connection = session.connection()
    revision = schema.revision(connection)
    findings = [(True, f"The {connection.dialect.name} database answers: {name}")]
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

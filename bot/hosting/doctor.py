"""`threefold doctor`, which checks the settings and the database, and changes nothing."""

import shlex
from functools import partial
from pathlib import Path

from sqlalchemy import Connection, text
from sqlalchemy.orm import Session

from bot.errors import CannotStart, StorageDown
from bot.hosting.config import ENV_FILE, Settings
from bot.hosting.findings import Finding
from bot.hosting.online import examine_application
from bot.store import private_files, schema
from bot.store.connect import database_at
from bot.store.database import Database
from bot.store.sqlite import Sqlite


async def examine(settings: Settings, *, online: bool = False) -> int:
    """Prints each finding, and returns the exit code."""
    findings = [_examine_token(settings)]
    findings += _examine_modes([ENV_FILE])
    findings += await _examine_database(settings)
    if online and settings.discord_token:
        findings += await examine_application(settings)
    for finding in findings:
        print(f"{finding.verdict:7} {finding.text}")
    if any(finding.verdict == "PROBLEM" for finding in findings):
        return 1
    return 0


def _examine_token(settings: Settings) -> Finding:
    if settings.discord_token:
        return Finding("ok", "DISCORD_TOKEN is set")
    return Finding("PROBLEM", "DISCORD_TOKEN is not set")


def _examine_modes(files: list[Path]) -> list[Finding]:
    """Returns a problem for each of the files that other users can open."""
    findings = []
    for file in files:
        if private_files.is_open_to_others(file):
            command = shlex.join(["chmod", "600", str(file.resolve())])
            problem = f"Other users of this machine can open {file.name}. Run: {command}"
            findings.append(Finding("PROBLEM", problem))
    return findings


async def _examine_database(settings: Settings) -> list[Finding]:
    findings = []
    try:
        async with database_at(settings.database_url.get_secret_value()) as database:
            if isinstance(database, Sqlite):
                findings += _examine_modes(database.files())
            findings += await _examine_if_present(database)
    except (CannotStart, StorageDown) as problem:
        findings.append(Finding("PROBLEM", f"Database: {problem}"))
    return findings


async def _examine_if_present(database: Database) -> list[Finding]:
    """Examines the database's contents, unless it is a file that connecting would create."""
    if isinstance(database, Sqlite) and not database.path.exists():
        database.require_folder()
        return [Finding("ok", f"No database yet: the first run makes {database.name}")]
    return await database.read(partial(_examine_contents, name=database.name))


def _examine_contents(session: Session, name: str) -> list[Finding]:
    connection = session.connection()
    revision = schema.revision(connection)
    findings = [Finding("ok", f"The {connection.dialect.name} database answers: {name}")]
    if connection.dialect.name == "sqlite":
        findings.append(_examine_integrity(connection))
    findings.append(_examine_schema(connection, revision))
    return findings


def _examine_integrity(connection: Connection) -> Finding:
    damage = connection.scalar(text("PRAGMA quick_check"))
    if damage == "ok":
        return Finding("ok", "Integrity: ok")
    return Finding("PROBLEM", f"Integrity: {damage}")


def _examine_schema(connection: Connection, revision: str | None) -> Finding:
    if revision != schema.head():
        current = revision or "nothing"
        return Finding("ok", f"The next run brings the schema from {current} to {schema.head()}")
    drift = schema.drift(connection)
    if drift:
        return Finding("PROBLEM", f"Schema {revision} differs from the code: {drift}")
    return Finding("ok", f"Schema {revision} is current")

"""Stored names of owners and GMs. Cards use these because many phones show a mention as a bare id."""

from collections.abc import Iterable

from sqlalchemy import select

from bot.play.core.table import Table
from bot.records.log import Person
from bot.store.models import PersonRow


def remember(table: Table, person: Person) -> None:
    table.session.merge(PersonRow(server_id=table.caller.server_id, user_id=person.id, name=person.name))


def names_of(table: Table, user_ids: Iterable[int | None]) -> dict[int | None, str]:
    """An owner who came with an imported campaign has no name here until they use a sheet."""
    if not (wanted := [user_id for user_id in set(user_ids) if user_id]):
        return {}
    here = PersonRow.server_id == table.caller.server_id, PersonRow.user_id.in_(wanted)
    return {row.user_id: row.name for row in table.session.scalars(select(PersonRow).where(*here))}

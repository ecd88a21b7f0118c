"""Stored names of owners and GMs. Cards use these because many phones show a mention as a bare id."""

from collections.abc import Iterable

from sqlalchemy import select

from bot.play.core.table import Table
from bot.records.log import Person
from bot.store.models import PersonRow


def remember(table: Table, person: Person) -> None:
    """Stores a person's display name for this server, in place of any earlier one."""
    table.session.merge(PersonRow(server_id=table.caller.server_id, user_id=person.id, name=person.name))


def names_of(table: Table, user_ids: Iterable[int | None]) -> dict[int | None, str]:
    """Returns the stored name of each of those people who has one, by Discord id.

    An owner who came with an imported campaign has no name here until they use a sheet.
    """
    wanted_ids = {user_id for user_id in user_ids if user_id is not None}
    if not wanted_ids:
        return {}
    statement = select(PersonRow).where(
        PersonRow.server_id == table.caller.server_id, PersonRow.user_id.in_(wanted_ids)
    )
    return {row.user_id: row.name for row in table.session.scalars(statement)}

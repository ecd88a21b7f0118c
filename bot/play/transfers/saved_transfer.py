"""Saved rolls leaving the database and coming back: a campaign's export, its import, and /forget."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Select, select

from bot.errors import Refusal
from bot.play.core import lookup, saved_rows
from bot.play.core.character import EXISTS
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.records.changes import SavedChange
from bot.records.options import ActionOptions
from bot.records.repeats import Authors, Repeat, read_options
from bot.records.saved import SavedRoll
from bot.records.transfer import SavedData
from bot.store.models import ChangeRow, SavedRow, SheetRow
from bot.text.names import quoted


def exported(table: Table) -> tuple[SavedData, ...]:
    """Returns the campaign's saved rolls for a file, but for those whose character or target is deleted."""
    rolls = [row.saved for row in saved_rows.of_campaign(table)]
    sheet_ids: set[int] = set()
    for saved in rolls:
        sheet_ids |= saved.repeat.sheet_ids
    characters = lookup.by_ids(table, sheet_ids).values()
    uids: dict[int | None, str] = {
        found.row.id: found.row.uid for found in characters if not found.is_deleted
    }
    return tuple(_to_file(saved, uids) for saved in rolls if saved.repeat.sheet_ids <= uids.keys())


def require_readable(rolls: Iterable[SavedData]) -> None:
    """Refuses a saved roll that no command could have made. Anyone can edit a file."""
    for data in rolls:
        try:
            options = read_options(data.command, data.options)
            if data.targets and not options.TAKES_TARGET:
                raise Refusal(f"/{data.command} takes no target.")
            if len(data.targets) > 1 and not isinstance(options, ActionOptions):
                raise Refusal(f"/{data.command} takes one target.")
        except Refusal as fault:
            raise Refusal(f"The saved roll {quoted(data.name)}: {fault} Mend it, or leave it out.") from None


def restore(table: Table, rolls: Collection[SavedData], in_file: Mapping[str, int]) -> None:
    """Adds a file's saved rolls whose names are free and whose characters and savers are still here.

    `in_file` has the sheet id of each of the file's characters, by its uid.
    """
    uids: set[str] = set()
    people: set[str] = set()
    for data in rolls:
        uids.update(data.sheet_uids)
        people.update(data.people)
    sheet_ids = _players_sheet_ids(table, uids - in_file.keys()) | dict(in_file)
    erased = Signer(table).erased(people)
    erased_ids = {int(person) for person in erased}
    restored = []
    for data in rolls:
        if data.saved_by not in erased and all(uid in sheet_ids for uid in data.sheet_uids):
            restored.append(_without_words_of(erased_ids, _from_file(data, sheet_ids)))
    saved_rows.add_missing(table, restored)


def forget(table: Table, campaigns: Select[int], sheet_ids: set[int]) -> None:
    """Deletes what the caller saved, and what is for or against their sheets. The rest lose their words."""
    session = table.session
    user_id = table.caller.user_id

    def what_stays(saved: SavedRoll) -> SavedRoll | None:
        if saved.saved_by == user_id or saved.repeat.sheet_ids & sheet_ids:
            return None
        return _without_words_of({user_id}, saved)

    for row in session.scalars(select(SavedRow).where(SavedRow.campaign_id.in_(campaigns))).all():
        kept = what_stays(row.saved)
        if kept:
            row.saved = kept
        else:
            session.delete(row)

    # Of the changes to a campaign itself, only those of saved rolls have an owner.
    in_the_log = select(ChangeRow).where(
        ChangeRow.campaign_id.in_(campaigns), ChangeRow.owner_before.is_not(None)
    )
    for change_row in session.scalars(in_the_log).all():
        change = change_row.change
        assert isinstance(change, SavedChange)
        kept = what_stays(change.saved)
        if kept is None:
            session.delete(change_row)
        elif change.before:
            change_row.change = change.replace(before=kept)
        else:
            change_row.change = change.replace(after=kept)


def _players_sheet_ids(table: Table, uids: Collection[str]) -> dict[str, int]:
    """Returns the id of each player's sheet in this server that has one of those uids."""
    found = select(SheetRow.uid, SheetRow.id).where(
        SheetRow.server_id == table.caller.server_id,
        SheetRow.owner_id.is_not(None),
        EXISTS,
        SheetRow.uid.in_(uids),
    )
    return {row.uid: row.id for row in table.session.execute(found)}


def _without_words_of(people: set[int], saved: SavedRoll) -> SavedRoll:
    repeat = saved.repeat
    if repeat.authors.note in people:
        repeat = repeat.replace(note="", authors=repeat.authors.replace(note=None))
    if repeat.authors.options in people:
        authors = repeat.authors.replace(options=None)
        repeat = repeat.replace(options=repeat.options.without_words(), authors=authors)
    return saved.replace(repeat=repeat)


def _to_file(saved: SavedRoll, uids: Mapping[int | None, str]) -> SavedData:
    repeat = saved.repeat
    targets = [uids[sheet_id] for sheet_id in repeat.target_ids]
    return SavedData(
        name=saved.name,
        saved_by=str(saved.saved_by),
        shared=saved.shared,
        command=repeat.options.command,
        options=repeat.options.given(),
        character=uids.get(repeat.character_id),
        target=next(iter(targets), None),
        other_targets=tuple(targets[1:]),
        note=repeat.note,
        visibility=repeat.visibility,
        note_by=_id_as_text(repeat.authors.note),
        options_by=_id_as_text(repeat.authors.options),
    )


def _from_file(data: SavedData, sheet_ids: Mapping[str, int]) -> SavedRoll:
    repeat = Repeat(
        options=read_options(data.command, data.options),
        character_id=sheet_ids.get(data.character or ""),
        target_ids=tuple(sheet_ids[uid] for uid in data.targets),
        note=data.note,
        visibility=data.visibility,
        authors=Authors(note=_id_from_text(data.note_by), options=_id_from_text(data.options_by)),
    )
    return SavedRoll(name=data.name, saved_by=int(data.saved_by), shared=data.shared, repeat=repeat)


def _id_as_text(user_id: int | None) -> str | None:
    return str(user_id) if user_id else None


def _id_from_text(text: str | None) -> int | None:
    return int(text) if text else None

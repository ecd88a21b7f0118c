"""Saved rolls leaving the database and coming back: a campaign's export, its import, and /forget."""

from collections.abc import Collection, Iterable, Mapping

from sqlalchemy import Select, select

from bot.errors import Refusal
from bot.play.core import lookup, saved_rows
from bot.play.core.character import EXISTS
from bot.play.core.signatures import Signer
from bot.play.core.table import Table
from bot.play.repeating import repeats
from bot.records.changes import SavedChange
from bot.records.repeats import Authors, Repeat, options_without_words
from bot.records.saved import SavedRoll
from bot.records.transfer import SavedData
from bot.store.models import ChangeRow, SavedRow, SheetRow
from bot.text.names import quoted

_AS_IN_A_REPEAT = {"command", "options", "note", "visibility"}


def exported(table: Table) -> tuple[SavedData, ...]:
    """Not one whose character or target has been deleted."""
    rolls = [row.saved for row in saved_rows.of_campaign(table)]
    characters = lookup.by_ids(table, {each for saved in rolls for each in saved.repeat.sheet_ids})
    uids: dict[int | None, str] = {key: each.row.uid for key, each in characters.items() if not each.deleted}
    return tuple(
        SavedData(
            name=saved.name,
            saved_by=str(saved.saved_by),
            shared=saved.shared,
            character=uids.get(saved.repeat.character_id),
            target=uids.get(saved.repeat.target_id),
            note_by=_text(saved.repeat.authors.note),
            options_by=_text(saved.repeat.authors.options),
            **saved.repeat.model_dump(include=_AS_IN_A_REPEAT),
        )
        for saved in rolls
        if saved.repeat.sheet_ids <= uids.keys()
    )


def require_readable(rolls: Iterable[SavedData]) -> None:
    for data in rolls:
        try:
            repeats.require_readable(_saved(data, {data.target: 1} if data.target else {}).repeat)
        except Refusal as fault:
            raise Refusal(f"The saved roll {quoted(data.name)}: {fault} Mend it, or leave it out.") from None


def restore(table: Table, rolls: Collection[SavedData], in_file: Mapping[str, int]) -> None:
    """`in_file` has the sheet id of each of the file's characters. A name that is taken keeps its roll."""
    wanted = {uid for data in rolls for uid in (data.character, data.target) if uid} - in_file.keys()
    players = SheetRow.server_id == table.caller.server_id, SheetRow.owner_id.is_not(None), EXISTS
    outside_the_party = select(SheetRow.uid, SheetRow.id).where(*players, SheetRow.uid.in_(wanted))
    ids = {row.uid: row.id for row in table.session.execute(outside_the_party)} | dict(in_file)
    erased = Signer(table).erased({person for data in rolls for person in data.people})
    new = [
        _saved(data, ids)
        for data in rolls
        if data.saved_by not in erased and all(uid in ids for uid in (data.character, data.target) if uid)
    ]
    gone = {int(person) for person in erased}
    saved_rows.add_missing(table, [_without_words_of(gone, saved) for saved in new])


def forget(table: Table, campaigns: Select[int], sheet_ids: set[int]) -> None:
    """Deletes what the caller saved, and what is for or against their sheets. The rest lose their words."""
    session, user_id = table.session, table.caller.user_id

    def what_stays(saved: SavedRoll) -> SavedRoll | None:
        if saved.saved_by == user_id or saved.repeat.sheet_ids & sheet_ids:
            return None
        return _without_words_of({user_id}, saved)

    for row in session.scalars(select(SavedRow).where(SavedRow.campaign_id.in_(campaigns))).all():
        if kept := what_stays(row.saved):
            row.saved = kept
        else:
            session.delete(row)
    of_saved_rolls = ChangeRow.scene_of.in_(campaigns), ChangeRow.owner_before.is_not(None)
    for logged in session.scalars(select(ChangeRow).where(*of_saved_rolls)).all():
        change = logged.change
        assert isinstance(change, SavedChange)
        if kept := what_stays(change.saved):
            logged.change = change.replace(before=change.before and kept, after=change.after and kept)
        else:
            session.delete(logged)


def _without_words_of(people: set[int], saved: SavedRoll) -> SavedRoll:
    repeat = saved.repeat
    if repeat.authors.note in people:
        repeat = repeat.replace(note="", authors=repeat.authors.replace(note=None))
    if repeat.authors.options in people:
        repeat = repeat.replace(
            options=options_without_words(repeat.options), authors=repeat.authors.replace(options=None)
        )
    return saved.replace(repeat=repeat)


def _text(user_id: int | None) -> str | None:
    return str(user_id) if user_id else None


def _user_id(text: str | None) -> int | None:
    return int(text) if text else None


def _saved(data: SavedData, ids: Mapping[str, int]) -> SavedRoll:
    repeat = Repeat(
        character_id=ids.get(data.character or ""),
        target_id=ids.get(data.target or ""),
        authors=Authors(note=_user_id(data.note_by), options=_user_id(data.options_by)),
        **data.model_dump(include=_AS_IN_A_REPEAT),
    )
    return SavedRoll(name=data.name, saved_by=int(data.saved_by), shared=data.shared, repeat=repeat)

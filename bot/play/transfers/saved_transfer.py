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
from bot.records.repeats import Repeat
from bot.records.saved import SavedRoll
from bot.records.transfer import SavedData
from bot.store.models import ChangeRow, Entry, SavedRow, SheetRow
from bot.text.names import quoted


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
            **saved.repeat.model_dump(exclude={"character_id", "target_id"}),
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
    erased = Signer(table).erased({data.saved_by for data in rolls})
    new = [
        _saved(data, ids)
        for data in rolls
        if data.saved_by not in erased and all(uid in ids for uid in (data.character, data.target) if uid)
    ]
    saved_rows.add_missing(table, new)


def forget(table: Table, campaigns: Select[int], sheet_ids: set[int]) -> None:
    """What the caller saved, shared or not, and anyone's that is for their sheets or against them."""

    def concerns_them(saved: SavedRoll) -> bool:
        return saved.saved_by == table.caller.user_id or bool(saved.repeat.sheet_ids & sheet_ids)

    for row in table.session.scalars(select(SavedRow).where(SavedRow.campaign_id.in_(campaigns))):
        if concerns_them(row.saved):
            table.session.delete(row)
    of_saved_rolls = ChangeRow.scene_of.in_(campaigns), ChangeRow.owner_before.is_not(None)
    for logged, entry in table.session.execute(select(ChangeRow, Entry).join(Entry).where(*of_saved_rolls)):
        if isinstance(logged.change, SavedChange) and concerns_them(logged.change.saved):
            table.session.delete(logged)
            if entry.kind in ("saved_add", "saved_remove"):  # nothing is left of it to undo
                entry.stands_since = None


def _saved(data: SavedData, ids: Mapping[str, int]) -> SavedRoll:
    repeat = Repeat(
        character_id=ids.get(data.character or ""),
        target_id=ids.get(data.target or ""),
        **data.model_dump(include={"command", "options", "note", "visibility"}),
    )
    return SavedRoll(name=data.name, saved_by=int(data.saved_by), shared=data.shared, repeat=repeat)

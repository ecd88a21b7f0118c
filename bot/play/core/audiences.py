"""Keeps what was done in one channel from those who can't view that channel.

This picks which entries someone may browse. `LogEntry.seen_by` then takes the secrets out of each.
A public card needs no check when it is redrawn, since its readers are those of its own channel.
"""

from collections.abc import Collection, Sequence

from sqlalchemy import (
    BindParameter,
    Boolean,
    ColumnElement,
    SQLColumnExpression,
    bindparam,
    false,
    func,
    or_,
    select,
    true,
)
from sqlalchemy.orm import aliased

from bot.play.core import log_read
from bot.play.core.table import Table
from bot.records.log import ANY_GM, LogEntry
from bot.store.models import Channel, EntryRow, SheetRow, TargetRow


def _is_hidden(sheet_id: SQLColumnExpression[int | None]) -> ColumnElement[bool]:
    # Not EXISTS, for which PostgreSQL reads every sheet of every server.
    return func.coalesce(select(SheetRow.hidden).where(SheetRow.id == sheet_id).scalar_subquery(), false())


_target = aliased(TargetRow)
_HIDDEN_TARGETS = select(func.count()).where(_target.entry_id == EntryRow.id, _is_hidden(_target.sheet_id))

SHOWN = (EntryRow.visibility == "public") | EntryRow.revealed_in.is_not(None)
HAS_NO_HIDDEN_NPC = ~_is_hidden(EntryRow.sheet_id) & (_HIDDEN_TARGETS.scalar_subquery() == 0)
FOR_PLAYERS = ~EntryRow.gm_only & HAS_NO_HIDDEN_NPC


def _own_or_in(
    user_id: int | BindParameter[int], channel_ids: Collection[int] | BindParameter[int]
) -> ColumnElement[bool]:
    """Selects the entries that a person made, and those from these channels or from an unknown one."""
    return or_(
        EntryRow.actor_id == user_id, EntryRow.channel_id.is_(None), EntryRow.channel_id.in_(channel_ids)
    )


# As `may_browse`, for a statement that is built once. `browsing_keys` gives its parameters.
MAY_BROWSE = bindparam("sees_all", type_=Boolean) | _own_or_in(
    bindparam("browser"), bindparam("channels", expanding=True)
)


def sees_every_channel(table: Table) -> bool:
    """Says whether the caller may browse all of this campaign's log.

    The default campaign takes in every unbound channel, so being its GM opens none of them.
    """
    return table.is_gm and not table.campaign.is_default


def browsing_keys(table: Table) -> dict[str, object]:
    """Returns the parameters of `MAY_BROWSE` for the caller."""
    sees_all = sees_every_channel(table)
    channels = [] if sees_all else list(table.channels_in_view)
    return {"sees_all": sees_all, "browser": table.caller.user_id, "channels": channels}


def may_browse(table: Table) -> ColumnElement[bool]:
    """Selects the entries that the caller may look up."""
    if sees_every_channel(table):
        return true()
    return _own_or_in(table.caller.user_id, table.channels_in_view)


def made_in_view(table: Table, entry: type[EntryRow]) -> ColumnElement[bool]:
    """Selects the entries from channels that the caller can view, or from an unknown channel.

    A private thread's entries count only when the caller is in that thread.
    """
    return entry.channel_id.is_(None) | entry.channel_id.in_(table.channels_in_view)


def known_here(table: Table) -> ColumnElement[bool]:
    """Selects the entries for which `is_known_here` holds."""
    return EntryRow.channel_id.in_({table.caller.audience_id, *table.caller.channels.open_to_all()})


def may_read_words(table: Table, entry: EntryRow) -> bool:
    """Says whether the caller may read an entry's note, labels and reason.

    An entry whose channel is not known may be from a private one, so few may read its words.
    """
    return entry.channel_id is not None or entry.actor_id == table.caller.user_id or sees_every_channel(table)


def recall(table: Table, entries: Sequence[EntryRow], *, about: int | None = None) -> list[LogEntry]:
    """Reads back entries that the caller is browsing, without the words and secrets that they may not read.

    With `about`, a sheet's id, the changes to other characters are not read.
    """
    whole_entries = log_read.recall(table, entries, viewer=ANY_GM, about=about)
    seen = []
    for entry, logged in zip(entries, whole_entries, strict=True):
        if may_read_words(table, entry):
            seen.append(logged.seen_by(table.viewer))
        else:
            seen.append(logged.without_words().seen_by(table.viewer))
    return seen


def recall_roll(table: Table, entry: EntryRow) -> LogEntry:
    """Reads back one roll that the caller is browsing, with what it dealt."""
    [logged] = recall(table, [entry])
    return log_read.with_what_it_dealt(table, logged)


def recall_to_post(table: Table, entry: EntryRow) -> LogEntry:
    """Reads back an entry for a new public card. If its channel is not known, its words are left out."""
    logged = log_read.recall_one(table, entry, ANY_GM)
    if entry.channel_id is None:
        logged = logged.without_words()
    return logged.seen_by(table.viewer)


def is_known_here(table: Table, entry: EntryRow) -> bool:
    """Says whether everyone who reads this channel could view the entry's channel."""
    if entry.channel_id is None:
        return False
    return entry.channel_id == table.caller.audience_id or table.caller.channels.is_open(entry.channel_id)


def is_known_to_the_table(table: Table, entry: EntryRow) -> bool:
    """Says whether everyone who reads any of the campaign's channels could view the entry's channel."""
    if entry.channel_id is None:
        return False
    if table.caller.channels.is_open(entry.channel_id):
        return True
    statement = select(Channel.id).where(Channel.campaign_id == table.campaign.id)
    bound_channel_ids = table.session.scalars(statement).all()
    return not table.campaign.is_default and bound_channel_ids == [entry.channel_id]

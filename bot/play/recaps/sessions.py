"""Finds a campaign's sessions, and the entries of one that a public card here may tell of."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, exists, func, select
from sqlalchemy.orm import aliased

from bot.play import suggestions
from bot.play.core import audiences, log_read
from bot.play.core.table import Table
from bot.records.entry_number import EntryNumber
from bot.records.log import FOLLOW_UPS, Kind
from bot.records.views import Suggestion
from bot.store.models import EntryRow, SessionRow
from bot.text.numbers import counted

MOST_ENTRIES = 2_000  # that one recap tells of, which only play by post is likely to pass
MOST_PARTS = 6_000  # their changes and targets together
MOST_SESSIONS_BACK = 1_000

_TOLD: tuple[Kind, ...] = (
    "roll", *FOLLOW_UPS, "damage", "heal", "stabilize", "rest", "turn", "counter", "away",
    "create", "copy", "edit", "fight_start", "fight_add", "fight_next", "fight_pass", "fight_end",
)  # fmt: skip
_roll = aliased(EntryRow)
# What followed a secret roll is secret too, until that roll is revealed.
_FOLLOWS_A_REVEALED_ROLL = EntryRow.kind.in_(FOLLOW_UPS) & exists().where(
    _roll.campaign_id == EntryRow.campaign_id,
    _roll.number == EntryRow.refers_to,
    _roll.revealed_in.is_not(None),
)
_WAS_PUBLIC = (audiences.SHOWN & ~EntryRow.gm_only) | _FOLLOWS_A_REVEALED_ROLL


class PlayedSession(NamedTuple):
    """Holds the entry numbers that a session spans, and the time of the first that may be told."""

    first_number: EntryNumber
    last_number: EntryNumber
    began: int


def may_be_told(table: Table) -> ColumnElement[bool]:
    """Selects the entries that stand, were public, and were made where this channel's readers can look."""
    return (
        (EntryRow.campaign_id == table.campaign.id)
        & EntryRow.kind.in_(_TOLD)
        & EntryRow.undone_by.is_(None)
        & audiences.known_here(table)
        & _WAS_PUBLIC
        & audiences.HAS_NO_HIDDEN_NPC
    )


def latest(table: Table, count: int, *, before: EntryNumber | None = None) -> list[PlayedSession]:
    """Returns the latest sessions, newest first, or those that began before that entry.

    One with nothing to tell, such as a GM's evening of making NPCs, is passed over.
    """
    later = aliased(SessionRow)
    next_start = select(func.min(later.first_number)).where(
        later.campaign_id == SessionRow.campaign_id, later.first_number > SessionRow.first_number
    )
    last_number = func.coalesce(
        next_start.correlate(SessionRow).scalar_subquery() - 1, table.campaign.last_number
    )
    began = (
        select(EntryRow.at)
        .where(may_be_told(table), EntryRow.number.between(SessionRow.first_number, last_number))
        .order_by(EntryRow.number)
        .limit(1)
        .correlate(SessionRow)
        .scalar_subquery()
    )
    statement = (
        select(SessionRow.first_number, last_number, began)
        .where(SessionRow.campaign_id == table.campaign.id, began.is_not(None))
        .order_by(SessionRow.first_number.desc())
        .limit(count)
    )
    if before is not None:
        statement = statement.where(SessionRow.first_number < before)
    return [PlayedSession(*row) for row in table.session.execute(statement)]


def has_one_before(table: Table, played: PlayedSession) -> bool:
    """Says whether there was an earlier session. Finding one with something to tell could read the log."""
    earlier = exists().where(
        SessionRow.campaign_id == table.campaign.id, SessionRow.first_number < played.first_number
    )
    return bool(table.session.scalar(select(earlier)))


def entries_of(table: Table, played: PlayedSession) -> tuple[list[EntryRow], bool]:
    """Returns the entries that may be told, oldest first, and whether there were too many for all."""
    statement = (
        select(EntryRow)
        .where(may_be_told(table), EntryRow.number.between(played.first_number, played.last_number))
        .order_by(EntryRow.number.desc())
    )
    newest_first, is_cut = log_read.first_few(
        table, statement, most_entries=MOST_ENTRIES, most_parts=MOST_PARTS
    )
    return newest_first[::-1], is_cut


def suggested(table: Table, typed: str) -> list[Suggestion]:
    """Suggests the latest sessions by their numbers, each with how long ago it began."""
    choices = []
    for back, played in enumerate(latest(table, suggestions.MOST), 1):
        if str(back).startswith(typed.strip()):
            choices.append(Suggestion(f"{back} · began {_ago(table.caller.now - played.began)}", str(back)))
    return choices


def _ago(seconds: int) -> str:
    """Words a time in hours or days, since the bot does not know the asker's time zone."""
    hours = round(max(0, seconds) / 3_600)
    if hours == 0:
        return "just now"
    if hours < 48:
        return f"{counted(hours, 'hour')} ago"
    return f"{counted(round(hours / 24), 'day')} ago"

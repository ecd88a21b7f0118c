"""Keeps a campaign's `remind_at` no later than the time at which anything in it becomes overdue."""

from bot.play.core.table import Table
from bot.records.changes import StateChange
from bot.records.log import LogEntry

HOUR = 60 * 60  # seconds


def seconds_until_overdue(table: Table) -> int:
    """Returns the house rule `remind` in seconds. At 0 nothing is ever overdue."""
    return table.state.rules.remind * HOUR


def note_new_entries(table: Table) -> None:
    """Has the campaign looked at when this use case's entries are old enough. Every write ends with this."""
    if not (table.new_entries and seconds_until_overdue(table)):
        return
    campaign = table.campaign
    if any(_changes_the_rule(logged) for logged in table.new_entries):
        campaign.remind_at = table.caller.now  # something may be overdue already
    elif campaign.remind_at is None:
        campaign.remind_at = table.caller.now + seconds_until_overdue(table)


def _changes_the_rule(logged: LogEntry) -> bool:
    for _, change in logged.changes:
        if isinstance(change, StateChange) and change.before.rules.remind != change.after.rules.remind:
            return True
    return False

"""Finds the turns, Defends and requests that have waited too long, each only once.

The log is in the order of time, so one number, `reminded_through`, says which entries have had their moment.
It moves on in the transaction that finds them, before anything is posted. So neither a restart nor another
process finds them again.
"""

from typing import Literal, NamedTuple

from sqlalchemy import select, text
from sqlalchemy.orm import Session

from bot.play import requests
from bot.play.core import fighters, gm_mentions, log_read, reminder_times, unsettled
from bot.play.core.table import Caller, Table
from bot.play.live import live_cards
from bot.records.gms import NO_GMS
from bot.records.log import CharacterRef
from bot.records.reminders import Overdue, Reminder
from bot.rules import order
from bot.rules.dice import Dice
from bot.store.models import UNSETTLED, Campaign, EntryRow

_ENTRIES_AT_ONCE = 20  # that one transaction looks at, which one card has room for


class Appointment(NamedTuple):
    """Says when a campaign must next be looked at."""

    at: int
    server_id: int
    campaign_id: int


def appointments(session: Session, until: int) -> list[Appointment]:
    """Returns the campaigns in which something may be overdue by that time, soonest first."""
    statement = (
        select(Campaign.remind_at, Campaign.server_id, Campaign.id)
        .where(Campaign.remind_at.is_not(None), Campaign.remind_at <= until)
        .order_by(Campaign.remind_at)
    )
    return [Appointment(at, *ids) for at, *ids in session.execute(statement) if at is not None]


def take_due(session: Session, appointment: Appointment, dice: Dice, now: int) -> list[Reminder]:
    """Returns a campaign's reminders, one for each channel, and records that they are dealt with."""
    campaign = session.get(Campaign, appointment.campaign_id)
    if campaign is None:
        return []
    table = Table(session, Caller.nobody(campaign.server_id, now=now), dice, writing=True)
    table.switch_campaign(campaign.id)
    patience = reminder_times.patience(table)
    campaign.remind_at = None
    if not patience:
        return []
    overdue = []
    for count, entry in enumerate(_not_yet_looked_at(table)):
        if entry.at + patience > now or count == _ENTRIES_AT_ONCE:
            campaign.remind_at = entry.at + patience
            break
        campaign.reminded_through = entry.number
        overdue += _overdue_of(table, entry)
    return _by_channel(table, overdue)


def _not_yet_looked_at(table: Table) -> list[EntryRow]:
    """Returns the oldest entries that may wait for someone: requests, rolls, and the turn's last move."""
    campaign = table.campaign
    looked_at = campaign.reminded_through or 0
    statement = (
        select(EntryRow)
        .where(EntryRow.campaign_id == campaign.id, text(UNSETTLED), EntryRow.number > looked_at)
        .order_by(EntryRow.number)
        .limit(_ENTRIES_AT_ONCE + 1)
    )
    entries = set(table.session.scalars(statement))
    move = log_read.numbered(table, campaign.turn_moved_in)
    if move and move.number > looked_at:
        entries.add(move)
    return sorted(entries, key=lambda entry: entry.number)


def _overdue_of(table: Table, entry: EntryRow) -> list[Overdue]:
    """Returns what an entry still waits for. Nobody is reminded of a secret, since that would tell of it."""
    overdue = []
    if entry.number == table.campaign.turn_moved_in:
        overdue += _open_turn(table, entry)
    if entry.undone_by or entry.gm_only or entry.is_concealed:
        return overdue
    if entry.kind == "ask":
        overdue += _at_its_card(table, "request", entry, requests.still_to_roll(table, entry))
    elif entry.kind == "roll" and entry.unsettled:
        overdue += _at_its_card(table, "defend", entry, _defenders(table, entry))
    return overdue


def _open_turn(table: Table, move: EntryRow) -> list[Overdue]:
    """Returns the fight's turn, unless there is no fight or it waits for a request's answers."""
    fight = table.state.fight
    channel_id = live_cards.tracker_channel_id(table, table.campaign.id) or move.channel_id
    if fight is None or fight.awaits_initiative or channel_id is None:
        return []
    members = fighters.members(table)
    holder = order.whose_turn(fight, fighters.in_order(members.values()))
    awaited: tuple[CharacterRef, ...] = ()
    if holder and not holder.hidden:
        awaited = (members[holder.id].who,)
    return [Overdue("turn", move.number, move.at, awaited, channel_id)]


def _defenders(table: Table, entry: EntryRow) -> list[CharacterRef]:
    """Returns those who can still defend against a roll, and have not."""
    taps = unsettled.awaited_taps(table, entry, unsettled.sides_of(table, [entry]))
    return [character.who for tap, character in taps if character and tap == "defend"]


def _at_its_card(
    table: Table, kind: Literal["defend", "request"], entry: EntryRow, awaited: list[CharacterRef]
) -> list[Overdue]:
    """Returns the entry as overdue where its card is, which may be in a thread, if it waits for anyone."""
    if not awaited:
        return []
    place = live_cards.place_of_entry(table, entry.number)
    if place:
        return [Overdue(kind, entry.number, entry.at, tuple(awaited), place.channel_id, place.message_id)]
    if entry.channel_id:
        return [Overdue(kind, entry.number, entry.at, tuple(awaited), entry.channel_id)]
    return []


def _by_channel(table: Table, overdue: list[Overdue]) -> list[Reminder]:
    campaign = table.campaign
    reminders = []
    for channel_id in dict.fromkeys(one.channel_id for one in overdue):
        here = [one for one in overdue if one.channel_id == channel_id]
        gms = NO_GMS
        if any(one.waits_for_a_gm for one in here):
            gms = gm_mentions.of_campaign(table)
        reminders.append(Reminder(campaign.server_id, channel_id, campaign.id, campaign.name, here, gms))
    return reminders

"""Finds the turns, Defends and requests that have waited too long, each only once.

Each is marked as reminded of in the transaction that finds it, before anything is posted. So neither a
restart nor another process finds it again.
"""

from typing import Literal, NamedTuple

from sqlalchemy import select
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
from bot.store.models import Campaign, EntryRow

_LATEST = 30  # requests and rolls; nobody is reminded of older ones
_FORGOTTEN_AFTER = 14 * 24 * reminder_times.HOUR  # overdue, or setting the rule would dig up old requests


class WakeUp(NamedTuple):
    """Says when a campaign must next be looked at."""

    at: int
    server_id: int
    campaign_id: int


def wake_ups(session: Session, until: int) -> list[WakeUp]:
    """Returns the campaigns in which something may be overdue by that time, soonest first."""
    statement = (
        select(Campaign.remind_at, Campaign.server_id, Campaign.id)
        .where(Campaign.remind_at.is_not(None), Campaign.remind_at <= until)
        .order_by(Campaign.remind_at)
    )
    return [WakeUp(at, *ids) for at, *ids in session.execute(statement) if at is not None]


def take_due(session: Session, wake_up: WakeUp, dice: Dice, now: int) -> list[Reminder]:
    """Returns a campaign's reminders, one for each channel, and records that they are dealt with."""
    campaign = session.get(Campaign, wake_up.campaign_id)
    if campaign is None:
        return []
    table = Table(session, Caller.nobody(campaign.server_id, now=now), dice, writing=True)
    table.switch_campaign(campaign.id)
    campaign.remind_at = None
    if not reminder_times.seconds_until_overdue(table):
        return []
    overdue = _take_turn(table)
    for entry in _may_be_open(table):
        overdue += _take_entry(table, entry)
    return _by_channel(table, sorted(overdue, key=lambda one: one.number))


def _is_overdue(table: Table, since: int) -> bool:
    """Says whether what began then is overdue. If it is still to be, the campaign is looked at again then."""
    due_at = since + reminder_times.seconds_until_overdue(table)
    if due_at <= table.caller.now:
        return True
    table.campaign.remind_at = min(due_at, table.campaign.remind_at or due_at)
    return False


def _take_turn(table: Table) -> list[Overdue]:
    """Returns the fight's turn if it is overdue. A wait for initiative has its request's reminder instead."""
    campaign = table.campaign
    fight = table.state.fight
    move = log_read.numbered(table, campaign.turn_moved_in)
    if fight is None or fight.awaits_initiative or move is None or not _is_overdue(table, move.at):
        return []
    members = fighters.members(table)
    holder = order.whose_turn(fight, fighters.in_order(members.values()))
    awaited: tuple[CharacterRef, ...] = ()
    if holder and not holder.hidden:
        awaited = (members[holder.id].who,)
    # A turn is not known by its entry, since Back returns to the same turn with a new one.
    whose = holder.id if holder else "nobody"
    turn = f"{fight.started_in} {fight.round} {whose}"
    channel_id = live_cards.tracker_channel_id(table, campaign.id) or move.channel_id
    if turn == campaign.reminded_turn or channel_id is None:
        return []
    campaign.reminded_turn = turn
    return [Overdue("turn", move.number, move.at, awaited, channel_id)]


def _may_be_open(table: Table) -> list[EntryRow]:
    """Returns the latest requests and unsettled rolls that have had no reminder.

    Nobody is reminded of a secret, since that would tell of it.
    """
    latest = table.session.scalars(unsettled.NEWEST_FIRST.limit(_LATEST), table.query_keys())
    oldest = table.caller.now - reminder_times.seconds_until_overdue(table) - _FORGOTTEN_AFTER
    entries = [entry for entry in latest if entry.at >= oldest]
    return [entry for entry in entries if not (entry.reminded or entry.gm_only or entry.is_concealed)]


def _take_entry(table: Table, entry: EntryRow) -> list[Overdue]:
    """Returns a request or a Defend if it is overdue, and still waits for someone."""
    if not _is_overdue(table, entry.at):
        return []
    if entry.kind == "ask":
        overdue = _at_its_card(table, "request", entry, requests.still_to_roll(table, entry))
    else:
        overdue = _at_its_card(table, "defend", entry, _defenders(table, entry))
    if overdue:
        entry.reminded = True
    return overdue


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

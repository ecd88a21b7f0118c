"""What a GM is told of a fight and the table is not: hidden NPCs' turns, and the NPCs' ticks."""

from sqlalchemy import select

from bot.play.core import fighters, log_read
from bot.play.core.table import Table
from bot.records.log import CharacterRef, LogEntry
from bot.rules import order
from bot.store.models import EntryRow


def hidden_who_may_act(table: Table) -> tuple[CharacterRef, ...]:
    """Returns for a GM the hidden NPCs that the turn has passed over, until each has rolled."""
    fight = table.state.fight
    if fight is None or not table.is_gm:
        return ()
    members = fighters.members(table)
    rounds_missed = {}
    for fighter in fighters.in_order(members.values()):
        round_missed = order.round_in_which_it_was_hidden(fight, fighter)
        if fighter.hidden and fighter.able and round_missed:
            rounds_missed[fighter.id] = round_missed
    if not rounds_missed:
        return ()
    last_rolled = fighters.last_rounds_rolled(table, fight, rounds_missed)
    may_act = []
    for sheet_id, round_missed in rounds_missed.items():
        if last_rolled.get(sheet_id, 0) < round_missed:
            may_act.append(members[sheet_id].who)
    return tuple(may_act)


def round_begun_by_another(table: Table) -> LogEntry | None:
    """Returns for a GM the entry that began this round, if someone else made it."""
    fight = table.state.fight
    if fight is None or fight.round == 1 or not table.is_gm:
        return None
    latest = (
        select(EntryRow)
        .where(EntryRow.campaign_id == table.campaign.id, EntryRow.number > fight.started_in)
        .where(EntryRow.kind == "turn", EntryRow.undone_by.is_(None))
        .order_by(EntryRow.number.desc())
        .limit(1)
    )
    entry = table.session.scalar(latest)
    if entry is None or entry.turn != table.state.turn or entry.actor_id == table.caller.user_id:
        return None
    return log_read.recall_one(table, entry)

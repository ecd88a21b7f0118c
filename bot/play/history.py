"""Reads the log, for /log, /luck and exports."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from sqlalchemy import Select, select, union_all

from bot.play.core import audiences, log_read, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.actions import ActionRoll
from bot.records.dice import DiceRoll
from bot.records.entry_number import EntryNumber
from bot.records.games import SystemRoll
from bot.records.log import Changed, LogEntry
from bot.records.views import LogPage, Luck
from bot.rules.luck import judge_faces, judge_successes
from bot.store.models import ChangeRow, EntryRow, TargetRow

PAGE = 10  # entries
LUCK_ROLLS = 2_000  # /luck looks at only the latest this many
_LUCK_SIDES = range(2, 21)  # the dice whose faces /luck counts
_ENTRIES_A_BATCH = 500  # of an export
_PARTS_A_BATCH = 2_000


def first_page(table: Table, typed: str | None) -> LogPage:
    """Returns the latest page of the log, or of the entries that involve the character that was named."""
    return _read_page(table, _find_subject(table, typed), top=None, page=0)


def turn_page(table: Table, campaign_id: int, sheet_id: int, top: EntryNumber, page: int) -> LogPage:
    """Returns the page that a button asks for. Its `sheet_id` is 0 if the page is about everyone."""
    table.switch_campaign(campaign_id)
    character = None
    if sheet_id:
        character = lookup.by_id(table, sheet_id)
    return _read_page(table, character, top, page)


def older_than(table: Table, number: EntryNumber, campaign_id: int | None = None) -> list[LogEntry]:
    """Returns the next batch of entries from before that number, latest first, for a GM's export."""
    if campaign_id:
        table.switch_campaign(campaign_id)
    table.require_gm("export the log")
    statement = _select_visible(table).where(EntryRow.number < number)
    entries, _ = log_read.first_few(
        table, statement, most_entries=_ENTRIES_A_BATCH, most_parts=_PARTS_A_BATCH
    )
    return audiences.recall(table, entries)


def luck(table: Table, typed: str | None) -> Luck:
    """Judges how lucky the latest rolls were: the campaign's, or those of the character that was named."""
    character = _find_subject(table, typed)
    who = None
    if character:
        rights.require_sight(table, character)
        who = character.who
    details = _read_latest_rolls(table, character)

    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)  # by the die's sides
    outcomes = []
    roll_count = 0
    for roll in _counted_rolls(details, gm=table.is_gm, with_defenses=character is None):
        roll_count += 1
        # An expected count would give a hidden chance away.
        if isinstance(roll, SystemRoll) and (table.is_gm or not roll.has_gm_numbers):
            outcomes.append((roll.chance, roll.succeeded_unaided))
        for sides, face in roll.dice():
            if sides in _LUCK_SIDES:
                faces[sides][face] += 1
    return Luck(table.campaign.name, who, roll_count, judge_faces(faces), judge_successes(outcomes))


def _read_latest_rolls(table: Table, character: Character | None) -> Iterable[object]:
    """Reads the details of the latest rolls that are not concealed from the caller."""
    statement = _select_visible(table).where(EntryRow.kind == "roll")
    if character:
        statement = statement.where(EntryRow.sheet_id == character.row.id)
    if not table.is_gm:
        own_secret = (EntryRow.visibility == "secret") & (EntryRow.actor_id == table.caller.user_id)
        statement = statement.where(audiences.SHOWN | own_secret)
    details = statement.with_only_columns(EntryRow.detail).limit(LUCK_ROLLS)
    return table.session.connection().scalars(details)  # one at a time, where the session would hold them all


def _counted_rolls(
    details: Iterable[object], *, gm: bool, with_defenses: bool
) -> Iterator[SystemRoll | DiceRoll]:
    """Yields each roll whose dice count in the caller's /luck.

    For a player that leaves out NPCs' dice, and any that a card hides.
    An action is in the log under its actor, though it holds its targets' rolls too.
    """
    for detail in details:
        if isinstance(detail, ActionRoll):
            for exchange, roll in detail.throws():
                is_seen = gm or (not roll.plan.npc and exchange.view_of(roll, gm=False).dice_shown)
                if is_seen and (with_defenses or roll is exchange.attack):
                    yield roll
        elif isinstance(detail, SystemRoll):
            if gm or (not detail.plan.npc and detail.view(gm=False).dice_shown):
                yield detail
        elif isinstance(detail, DiceRoll) and (gm or not detail.has_gm_numbers):
            yield detail


def _find_subject(table: Table, typed: str | None) -> Character | None:
    """Returns the character that was named, or None, which stands for everyone, if none was."""
    if not typed:
        return None
    character = lookup.find(table, typed)
    rights.require_present(table, character)
    return character


def _select_visible(table: Table) -> Select[EntryRow]:
    """Selects the entries that the caller may see, latest first. A Defend is told as part of its attack."""
    statement = (
        select(EntryRow)
        .where(EntryRow.campaign_id == table.campaign.id, EntryRow.kind != "defend")
        .where(audiences.may_browse(table))
        .order_by(EntryRow.number.desc())
    )
    if table.is_gm:
        return statement
    return statement.where(audiences.FOR_PLAYERS)


def _read_page(table: Table, character: Character | None, top: EntryNumber | None, page: int) -> LogPage:
    """Reads one page, counting down from the entry `top`, or with None from the latest."""
    statement = _select_visible(table)
    if top is not None:
        statement = statement.where(EntryRow.number <= top)
    who = None
    if character:
        statement = _select_involving(table, character, statement, (page + 1) * PAGE + 1)
        if table.is_gm or not character.row.hidden:
            who = character.who
    # One entry past the page tells whether there is another page.
    entries = table.session.scalars(statement.offset(page * PAGE).limit(PAGE + 1)).all()
    if top is None:
        top = entries[0].number if entries else 0  # for the page's buttons, which need a number
    return LogPage(
        campaign_id=table.campaign.id,
        campaign=table.campaign.name,
        who=who,
        entries=_recall_for_page(table, entries[:PAGE], character),
        top=top,
        page=page,
        more=len(entries) > PAGE,
    )


def _recall_for_page(
    table: Table, entries: Sequence[EntryRow], character: Character | None
) -> list[LogEntry]:
    """Reads entries back. On one character's page, an entry about several is told as that one's."""
    if character is None:
        return _with_defends(table, audiences.recall(table, entries), about=None)
    sheet_id = character.row.id
    told = []
    for logged in _with_defends(table, audiences.recall(table, entries, about=sheet_id), about=sheet_id):
        if logged.changes and not logged.who:
            told.append(replace(logged, who=character.who))
        else:
            told.append(logged)
    return told


def _with_defends(table: Table, entries: list[LogEntry], *, about: int | None) -> list[LogEntry]:
    """Returns the entries, adding to each attack what changed when it was defended against."""
    attack_numbers = [logged.number for logged in entries if logged.is_action]
    if not attack_numbers:
        return entries
    statement = select(EntryRow).where(
        EntryRow.campaign_id == table.campaign.id,
        EntryRow.refers_to.in_(attack_numbers),
        EntryRow.kind == "defend",
    )
    defends = log_read.recall(table, table.session.scalars(statement).all(), about=about)
    # A Defend counts only while it and its attack both stand, or if they were undone together.
    changes: defaultdict[tuple[int | None, int | None], tuple[Changed, ...]] = defaultdict(tuple)
    for defend in sorted(defends, key=lambda defend: defend.number):
        changes[defend.refers_to, defend.undone_by] += defend.changes
    with_defends = []
    for logged in entries:
        defend_changes = changes[logged.number, logged.undone_by]
        with_defends.append(replace(logged, changes=logged.changes + defend_changes))
    return with_defends


def _select_involving(
    table: Table, character: Character, visible: Select[EntryRow], count: int
) -> Select[EntryRow]:
    """Narrows the visible entries to those that are about the character, target it or change it.

    It takes the latest `count` for each of the three apart, so that an index serves each.
    """
    sheet_id = character.row.id
    latest_ids = visible.with_only_columns(EntryRow.id).limit(count)
    about_it = latest_ids.where(EntryRow.sheet_id == sheet_id)
    targeting_it = (
        latest_ids.join(TargetRow)
        .where(TargetRow.sheet_id == sheet_id)
        .order_by(None)
        .order_by(TargetRow.entry_id.desc())
    )
    if not table.is_gm:
        targeting_it = targeting_it.where(audiences.SHOWN)
    searches = [about_it, targeting_it]
    if table.is_gm or not character.npc:
        changing_it = (
            latest_ids.join(ChangeRow)
            .where(ChangeRow.sheet_id == sheet_id)
            .with_only_columns(ChangeRow.entry_id)
            .group_by(ChangeRow.entry_id)
            .order_by(None)
            .order_by(ChangeRow.entry_id.desc())
        )
        searches.append(changing_it)
    found_ids = union_all(*(select(search.subquery()) for search in searches))
    return select(EntryRow).where(EntryRow.id.in_(found_ids)).order_by(EntryRow.number.desc())

"""Reading the log, for /log, /luck and exports."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, false, func, select, union_all

from bot.play.core import audiences, log_read, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.dice import DiceRoll
from bot.records.exchanges import Exchange
from bot.records.games import SystemRoll
from bot.records.log import LogEntry
from bot.records.views import LogPage, Luck
from bot.rules.luck import judge_faces, judge_successes
from bot.store.models import ChangeRow, EntryRow, SheetRow

PAGE = 10
LUCK_ROLLS = 2_000
_LUCK_SIDES = range(2, 21)

_SHOWN = (EntryRow.visibility == "public") | EntryRow.revealed_in.is_not(None)


def _hidden(sheet_id: SQLColumnExpression[int | None]) -> ColumnElement[bool]:
    # Not EXISTS, for which PostgreSQL reads every sheet of every server.
    return func.coalesce(select(SheetRow.hidden).where(SheetRow.id == sheet_id).scalar_subquery(), false())


_FOR_PLAYERS = ~EntryRow.gm_only & ~_hidden(EntryRow.sheet_id) & ~_hidden(EntryRow.target_id)


def first_page(table: Table, typed: str | None) -> LogPage:
    return _page(table, _subject(table, typed), top=None, page=0)


def turn_page(table: Table, campaign_id: int, sheet_id: int, top: int, page: int) -> LogPage:
    table.switch_campaign(campaign_id)
    return _page(table, lookup.by_id(table, sheet_id) if sheet_id else None, top, page)


def older_than(table: Table, number: int, count: int, campaign_id: int | None = None) -> list[LogEntry]:
    """Reads entries for the export, latest first."""
    if campaign_id:
        table.switch_campaign(campaign_id)
    table.require_gm("export the log")
    statement = _visible(table).where(EntryRow.number < number).limit(count)
    return audiences.recall(table, table.session.scalars(statement).all())


def luck(table: Table, typed: str | None) -> Luck:
    character = _subject(table, typed)
    statement = (
        _visible(table).where(EntryRow.kind == "roll").with_only_columns(EntryRow.detail).limit(LUCK_ROLLS)
    )
    if character:
        rights.require_sight(table, character)
        statement = statement.where(EntryRow.sheet_id == character.row.id)
    if not table.is_gm:
        own_secret = (EntryRow.visibility == "secret") & (EntryRow.actor_id == table.caller.user_id)
        statement = statement.where(_SHOWN | own_secret)

    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
    outcomes, rolls = [], 0
    for roll in _each_roll(table.session.scalars(statement), gm=table.is_gm, defenses=character is None):
        # An expected count would give a hidden chance away.
        if isinstance(roll, SystemRoll) and (table.is_gm or not roll.has_gm_numbers):
            outcomes.append((roll.chance, roll.succeeded_unaided))
        rolls += 1
        for sides, face in roll.dice():
            if sides in _LUCK_SIDES:
                faces[sides][face] += 1
    who = character.who if character else None
    return Luck(table.campaign.name, who, rolls, judge_faces(faces), judge_successes(outcomes))


def _each_roll(details: Iterable[object], *, gm: bool, defenses: bool) -> Iterator[SystemRoll | DiceRoll]:
    """Yields each roll whose dice count in the caller's /luck.

    For a player that leaves out NPCs' dice, and any that a card hides.
    An exchange is in the log under its attacker, though it holds its target's rolls too.
    """
    for detail in details:
        if isinstance(detail, Exchange):
            for roll in detail.rolls:
                counts = gm or (not roll.plan.npc and detail.view_of(roll, gm=False).dice_shown)
                if counts and (defenses or roll is detail.attack):
                    yield roll
        elif isinstance(detail, SystemRoll):
            if gm or (not detail.plan.npc and detail.view(gm=False).dice_shown):
                yield detail
        elif isinstance(detail, DiceRoll) and (gm or not detail.has_gm_numbers):
            yield detail


def _subject(table: Table, typed: str | None) -> Character | None:
    if not typed:
        return None
    character = lookup.find(table, typed)
    rights.require_present(table, character)
    return character


def _visible(table: Table) -> Select[EntryRow]:
    """A Defend is told as part of its attack."""
    here = EntryRow.campaign_id == table.campaign.id, EntryRow.kind != "defend", audiences.may_browse(table)
    statement = select(EntryRow).where(*here).order_by(EntryRow.number.desc())
    return statement if table.is_gm else statement.where(_FOR_PLAYERS)


def _page(table: Table, character: Character | None, top: int | None, page: int) -> LogPage:
    statement = _visible(table)
    if top is not None:
        statement = statement.where(EntryRow.number <= top)
    if character:
        statement = _involving(table, character, statement, (page + 1) * PAGE + 1)
    entries = table.session.scalars(statement.offset(page * PAGE).limit(PAGE + 1)).all()
    about = character.row.id if character else None
    logs = _with_defends(table, audiences.recall(table, entries[:PAGE], about), about)
    if character:  # an entry about several is told as this one's
        logs = [replace(e, who=character.who) if e.changes and not e.who else e for e in logs]
    return LogPage(
        campaign_id=table.campaign.id,
        campaign=table.campaign.name,
        who=character.who if character and (table.is_gm or not character.row.hidden) else None,
        entries=logs,
        top=top or (entries[0].number if entries else 0),
        page=page,
        more=len(entries) > PAGE,
    )


def _with_defends(table: Table, logs: list[LogEntry], about: int | None) -> list[LogEntry]:
    """Each attack with what changed when it was defended against."""
    if not (numbers := [logged.number for logged in logs if logged.exchange]):
        return logs
    here = (
        EntryRow.campaign_id == table.campaign.id,
        EntryRow.refers_to.in_(numbers),
        EntryRow.kind == "defend",
    )
    defends = log_read.recall(table, table.session.scalars(select(EntryRow).where(*here)).all(), about=about)
    changes = {(defend.refers_to, defend.undone_by): defend.changes for defend in defends}
    return [replace(e, changes=e.changes + changes.get((e.number, e.undone_by), ())) for e in logs]


def _involving(table: Table, character: Character, visible: Select[EntryRow], count: int) -> Select[EntryRow]:
    """Of the visible entries, the latest `count` for each way of being involved: an index serves each."""
    sheet_id, ids = character.row.id, visible.with_only_columns(EntryRow.id).limit(count)
    targeted = ids.where(EntryRow.target_id == sheet_id)
    ways = [ids.where(EntryRow.sheet_id == sheet_id), targeted if table.is_gm else targeted.where(_SHOWN)]
    if table.is_gm or not character.npc:
        changed = ids.join(ChangeRow).where(ChangeRow.sheet_id == sheet_id)
        by_entry = changed.with_only_columns(ChangeRow.entry_id).group_by(ChangeRow.entry_id)
        ways.append(by_entry.order_by(None).order_by(ChangeRow.entry_id.desc()))
    found = union_all(*(select(way.subquery()) for way in ways))
    return select(EntryRow).where(EntryRow.id.in_(found)).order_by(EntryRow.number.desc())

"""Reading the log, for /log, /luck and exports."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from sqlalchemy import ColumnElement, Select, SQLColumnExpression, exists, false, func, select, union_all

from bot.play.core import log_read, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.dice import DiceRoll
from bot.records.exchanges import Exchange
from bot.records.log import LogEntry, SystemRoll
from bot.records.rolls import SumRoll
from bot.records.views import LogPage, Luck
from bot.rules.condition import Condition
from bot.rules.luck import judge_faces, judge_successes
from bot.store.models import ChangeRow, Entry, SheetRow

PAGE = 10
LUCK_ROLLS = 2_000
_LUCK_SIDES = range(2, 21)

_SHOWN = (Entry.visibility == "public") | Entry.revealed_in.is_not(None)


def _hidden(sheet_id: SQLColumnExpression[int | None]) -> ColumnElement[bool]:
    # Not EXISTS, for which PostgreSQL reads every sheet of every server.
    return func.coalesce(select(SheetRow.hidden).where(SheetRow.id == sheet_id).scalar_subquery(), false())


_FOR_PLAYERS = ~Entry.gm_only & ~_hidden(Entry.sheet_id) & ~_hidden(Entry.target_id)


def first_page(table: Table, typed: str | None) -> LogPage:
    return _page(table, _subject(table, typed), top=None, page=0)


def turn_page(table: Table, campaign_id: int, sheet_id: int, top: int, page: int) -> LogPage:
    table.switch_campaign(campaign_id)
    return _page(table, lookup.by_id(table, sheet_id) if sheet_id else None, top, page)


def older_than(table: Table, number: int, count: int) -> list[LogEntry]:
    """For the export, latest first."""
    table.require_gm("export the log")
    statement = _visible(table).where(Entry.number < number).limit(count)
    return log_read.recall(table, table.session.scalars(statement).all())


def luck(table: Table, typed: str | None) -> Luck:
    character = _subject(table, typed)
    statement = _visible(table).where(Entry.kind == "roll").with_only_columns(Entry.detail).limit(LUCK_ROLLS)
    if character:
        rights.require_sight(table, character)
        statement = statement.where(Entry.sheet_id == character.row.id)
    if not table.is_gm:
        own_secret = (Entry.visibility == "secret") & (Entry.actor_id == table.caller.user_id)
        statement = statement.where(_SHOWN | own_secret)

    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
    outcomes, rolls = [], 0
    for roll in _each_roll(table.session.scalars(statement), defenses=character is None):
        if isinstance(roll, SystemRoll):
            if roll.plan.npc and not table.is_gm:
                continue
            if (
                table.is_gm or not roll.plan.has_gm_numbers
            ):  # an expected count would give a hidden chance away
                outcomes.append((roll.chance, roll.succeeded_unaided))
        elif roll.has_gm_numbers and not table.is_gm:  # its faces would give an NPC's stat away
            continue
        rolls += 1
        for sides, face in roll.dice():
            if sides in _LUCK_SIDES:
                faces[sides][face] += 1
    who = character.who if character else None
    return Luck(table.campaign.name, who, rolls, judge_faces(faces), judge_successes(outcomes))


def _each_roll(details: Iterable[object], *, defenses: bool) -> Iterator[SystemRoll | DiceRoll | SumRoll]:
    """An exchange is in the log under its attacker, though it holds its target's rolls too."""
    for detail in details:
        if isinstance(detail, Exchange):
            yield from (roll for roll in detail.rolls if defenses or roll is detail.attack)
        elif isinstance(detail, SystemRoll | DiceRoll | SumRoll):
            yield detail


def _subject(table: Table, typed: str | None) -> Character | None:
    if not typed:
        return None
    character = lookup.find(table, typed)
    rights.require_present(table, character)
    return character


def _visible(table: Table) -> Select[Entry]:
    """A Defend is told as part of its attack."""
    here = Entry.campaign_id == table.campaign.id, Entry.kind != "defend"
    statement = select(Entry).where(*here).order_by(Entry.number.desc())
    return statement if table.is_gm else statement.where(_FOR_PLAYERS)


def _page(table: Table, character: Character | None, top: int | None, page: int) -> LogPage:
    statement = _visible(table)
    if top is not None:
        statement = statement.where(Entry.number <= top)
    if character:
        statement = _involving(table, character, statement, (page + 1) * PAGE + 1)
    entries = table.session.scalars(statement.offset(page * PAGE).limit(PAGE + 1)).all()
    about = character.row.id if character else None
    logs = _with_defends(table, log_read.recall(table, entries[:PAGE], about=about), about)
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
    here = Entry.campaign_id == table.campaign.id, Entry.refers_to.in_(numbers), Entry.kind == "defend"
    defends = log_read.recall(table, table.session.scalars(select(Entry).where(*here)).all(), about=about)
    changes = {(defend.refers_to, defend.undone_by): defend.changes for defend in defends}
    return [replace(e, changes=e.changes + changes.get((e.number, e.undone_by), ())) for e in logs]


def _involving(table: Table, character: Character, visible: Select[Entry], count: int) -> Select[Entry]:
    """Of the visible entries, the latest `count` for each way of being involved: an index serves each."""
    sheet_id, ids = character.row.id, visible.with_only_columns(Entry.id).limit(count)
    targeted = ids.where(Entry.target_id == sheet_id)
    ways = [ids.where(Entry.sheet_id == sheet_id), targeted if table.is_gm else targeted.where(_SHOWN)]
    if table.is_gm or not character.npc:
        changed = ids.join(ChangeRow).where(ChangeRow.sheet_id == sheet_id)
        by_entry = changed.with_only_columns(ChangeRow.entry_id).group_by(ChangeRow.entry_id)
        ways.append(by_entry.order_by(None).order_by(ChangeRow.entry_id.desc()))
    found = union_all(*(select(way.subquery()) for way in ways))
    return select(Entry).where(Entry.id.in_(found)).order_by(Entry.number.desc())


def as_the_caller_knows(table: Table, character: Character) -> Condition:
    """Its condition, but a chain that was ended by a roll kept from the caller does not read as ended."""
    condition = character.condition
    if table.is_gm or not condition.chain.ended:
        return condition
    own = Entry.campaign_id == table.campaign.id, Entry.sheet_id == character.row.id
    acted = Entry.kind == "roll", Entry.undone_by.is_(None), exists().where(ChangeRow.entry_id == Entry.id)
    latest = table.session.scalar(select(Entry).where(*own, *acted).order_by(Entry.number.desc()).limit(1))
    if latest and not log_read.recall_one(table, latest).roll:
        return condition.but(chain=condition.chain.but(ended=False))
    return condition

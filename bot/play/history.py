"""Reading the log, for /log, /luck and exports."""

from collections import Counter, defaultdict

from sqlalchemy import Select, exists, select
from sqlalchemy.orm import aliased

from bot.play.core import log_read, lookup, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import LogEntry, Roll, SystemRoll
from bot.records.views import LogPage, Luck
from bot.rules.luck import judge_faces, judge_successes
from bot.store.models import ChangeRow, Entry, SheetRow

PAGE = 10
LUCK_ROLLS = 2_000
_LUCK_SIDES = range(2, 21)

_side = aliased(SheetRow)
_NAMES_A_HIDDEN_NPC = exists().where(_side.id.in_([Entry.sheet_id, Entry.target_id]), _side.hidden)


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
        statement = statement.where(
            (Entry.visibility == "public") | Entry.revealed_in.is_not(None) | own_secret
        )

    faces: defaultdict[int, Counter[int]] = defaultdict(Counter)
    outcomes, rolls = [], 0
    for roll in table.session.scalars(statement):
        assert isinstance(roll, Roll)
        if isinstance(roll, SystemRoll):
            if roll.plan.npc and not table.is_gm:
                continue
            if (
                table.is_gm or not roll.plan.has_gm_numbers
            ):  # an expected count would give a hidden chance away
                outcomes.append((roll.chance, roll.success))
        elif roll.has_gm_numbers and not table.is_gm:  # its faces would give an NPC's stat away
            continue
        rolls += 1
        for sides, face in roll.dice():
            if sides in _LUCK_SIDES:
                faces[sides][face] += 1
    who = character.who if character else None
    return Luck(table.campaign.name, who, rolls, judge_faces(faces), judge_successes(outcomes))


def _subject(table: Table, typed: str | None) -> Character | None:
    if not typed:
        return None
    character = lookup.find(table, typed)
    rights.require_present(table, character)
    return character


def _visible(table: Table) -> Select[Entry]:
    statement = select(Entry).where(Entry.campaign_id == table.campaign.id).order_by(Entry.number.desc())
    return statement if table.is_gm else statement.where(~Entry.gm_only, ~_NAMES_A_HIDDEN_NPC)


def _page(table: Table, character: Character | None, top: int | None, page: int) -> LogPage:
    statement = _visible(table)
    if top is not None:
        statement = statement.where(Entry.number <= top)
    if character:
        sheet_id = character.row.id
        targeted = Entry.target_id == sheet_id
        changed = exists().where(ChangeRow.entry_id == Entry.id, ChangeRow.sheet_id == sheet_id)
        if not table.is_gm:
            targeted &= (Entry.visibility == "public") | Entry.revealed_in.is_not(None)
        involved = (Entry.sheet_id == sheet_id) | targeted
        statement = statement.where(involved | changed if table.is_gm or not character.npc else involved)
    entries = table.session.scalars(statement.offset(page * PAGE).limit(PAGE + 1)).all()
    return LogPage(
        campaign_id=table.campaign.id,
        campaign=table.campaign.name,
        who=character.who if character and (table.is_gm or not character.row.hidden) else None,
        entries=log_read.recall(table, entries[:PAGE]),
        top=top or (entries[0].number if entries else 0),
        page=page,
        more=len(entries) > PAGE,
    )

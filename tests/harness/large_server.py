"""Builds a server of any size, up to today's limits, by copying the rows of a few real commands.

`ana` owns the first `owned` sheets, of which the first few are in the party. `bo` owns one, called Vex.
The others belong to strangers. Everyone in the party bleeds, and the log has a turn every hundred entries.
"""

from typing import NamedTuple

from sqlalchemy import insert, select, text, update

from bot.records.changes import StateChange
from bot.store.models import Campaign, ChangeRow, EntryRow, Membership, SheetRow
from tests.harness.dice import LUCK


class Size(NamedTuple):
    sheets: int
    party: int
    owned: int
    entries: int
    stats: int = 200


LARGE = Size(sheets=5_000, party=200, owned=1_000, entries=100_000)
SMALL = Size(sheets=60, party=30, owned=30, entries=300)  # just enough to fill every list and page
_A_STRANGER = 10**17  # as long as a Discord id, so that an export can be imported


class Built(NamedTuple):
    old_turn: int  # the number of a turn that ticked the whole party, and that later ones block


def craft(number):
    return f"Craft {chr(97 + number // 26)}{chr(97 + number % 26)}"


async def build(table, size=LARGE):
    """On a harness table with scripted dice and nothing played yet."""
    gm, database = table.gm, table.bot.services.database
    await gm.does("/campaign create name:Bench")
    skills = ", ".join(f"skill {craft(n)} 1" for n in range(size.stats - 1))
    await table.bo.does(f"/sheet create name:Vex system:degree stats:Strength 10, {skills}")
    await gm.does("/reserve damage attribute:Strength amount:1 bleed:1 character:Vex")
    await database.write(table.guild.id, lambda session: _add_sheets(session, table, size))
    old_turn = await gm.does("/turn next")
    for _ in range(10):
        await table.bo.does("/degree test attribute:Will", dice=LUCK[5])
    while await database.write(table.guild.id, lambda session: _add_entries(session, table, size)):
        pass
    await gm.does("/turn next")
    for _ in range(10):  # so that the log's first page is the same at any size
        await gm.does("/degree test attribute:Will character:Hero 2", dice=LUCK[5])
    await database.write(table.guild.id, _analyze)
    return Built(old_turn.number)


def stop_bleeds(session):
    session.execute(update(Membership).where(Membership.in_fight.is_(None)).values(condition=None))


def _copy(row, **changed):
    return {c.key: getattr(row, c.key) for c in row.__table__.columns if c.key != "id"} | changed


def _insert(session, model, rows):
    """Returns their ids, in order."""
    return sorted(session.connection().scalars(insert(model).returning(model.id), rows)) if rows else []


def _vex(session, table):
    vex = session.scalars(select(SheetRow).filter_by(server_id=table.guild.id, name="Vex")).one()
    return vex, session.scalars(select(Membership).filter_by(sheet_id=vex.id)).one()


def _add_sheets(session, table, size):
    vex, membership = _vex(session, table)
    sheets = []
    for n in range(1, size.sheets):
        name = f"Hero {n}" if n > 1 else "Quill"
        owner = table.ana.id if n <= size.owned else _A_STRANGER + n
        keys = {"uid": f"{n:016x}", "owner_id": owner}
        sheets.append(_copy(vex, name=name, folded=name.lower(), unaccented=name.lower(), **keys))
    ids = _insert(session, SheetRow, sheets)
    party = ids[:3] + ids[size.owned :][: size.party - 4]
    session.execute(insert(Membership), [_copy(membership, sheet_id=sheet_id) for sheet_id in party])


def _add_entries(session, table, size):
    """A few thousand at a time, to stay within a transaction's time limit. Returns how many.

    They are rolls by the rest of the party, so that Vex's own entries end up deep in the log.
    """
    vex, membership = _vex(session, table)
    campaign = session.get(Campaign, membership.campaign_id)
    here = select(EntryRow).filter_by(campaign_id=campaign.id).order_by(EntryRow.number.desc()).limit(1)
    last, roll, turn = map(session.scalar, (here, here.filter_by(kind="roll"), here.filter_by(kind="turn")))
    party = list(session.scalars(select(Membership.sheet_id).filter_by(campaign_id=campaign.id)))
    party.remove(vex.id)
    entries, turns = [], {}
    for number in range(last.number + 1, min(last.number + 2_500, size.entries)):
        keys = {"number": number, "interaction_id": None}
        if number % 100:
            entries.append(_copy(roll, sheet_id=party[number % len(party)], turn=campaign.state.turn, **keys))
            continue
        before, campaign.state = campaign.state, campaign.state.replace(turn=campaign.state.turn + 1)
        entries.append(_copy(turn, turn=campaign.state.turn, stands_since=number, **keys))
        turns[len(entries) - 1] = StateChange(before=before, after=campaign.state)
    ids = _insert(session, EntryRow, entries)
    for at, change in turns.items():
        session.add(ChangeRow(entry_id=ids[at], position=0, campaign_id=campaign.id, change=change))
    campaign.last_number += len(entries)
    return len(entries)


def _analyze(session):
    """As PostgreSQL's autovacuum soon would. The bot never analyzes SQLite."""
    if session.bind.dialect.name == "postgresql":
        session.execute(text("ANALYZE"))

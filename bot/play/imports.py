"""Sheets and campaigns from a file, applied whole as one entry or not at all."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import delete

from bot.errors import Refusal
from bot.play import campaigns
from bot.play.core import log_write, rights, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.changes import CampaignState, Snapshot
from bot.records.drafts import Draft
from bot.records.log import LogEntry
from bot.records.transfer import CampaignFile, CharacterData, Incoming
from bot.records.views import Imported, Preview
from bot.rules import sheets
from bot.store.models import DraftRow
from bot.text.names import fold, listed, same_name


class _Step(NamedTuple):
    known: Character | None
    after: Snapshot


def check_may_import_sheets(table: Table, as_npcs: bool | None) -> None:
    """Before the file is fetched."""
    if as_npcs or not table.in_server:
        table.require_gm("import NPCs")


def preview(table: Table, incoming: list[Incoming], as_npcs: bool | None) -> Preview:
    """`as_npcs` overrides what the file says."""
    if as_npcs is not None:
        incoming = [row.but(character=_recast(row.character, as_npcs)) for row in incoming]
    steps = _plan(table, incoming)
    mine = DraftRow.campaign_id == table.campaign.id, DraftRow.user_id == table.caller.user_id
    table.session.execute(delete(DraftRow).where(*mine))
    draft = Draft(incoming=tuple(incoming), basis=_basis(steps))
    row = DraftRow(
        campaign_id=table.campaign.id, user_id=table.caller.user_id, at=table.caller.now, draft=draft
    )
    table.session.add(row)
    table.session.flush()
    rows = [(known.row.sheet if known else None, after) for known, after in steps]
    return Preview(row.id, table.campaign.name, rows)


def confirm(table: Table, draft_id: int) -> LogEntry:
    draft = _take(table, draft_id)
    steps = _plan(table, draft.incoming)
    if _basis(steps) != draft.basis:
        raise Refusal("Some of those sheets have changed since the preview. Use /sheet import again.")
    log_write.add_sheets(table, [after for known, after in steps if known is None])
    for known, after in steps:
        if known and known.snapshot != after:
            log_write.set_sheet(table, known, after)
    only_npcs = all(after.owner_id is None for _, after in steps)
    return log_write.log(table, "import", gm_only=only_npcs or None)


def cancel(table: Table, draft_id: int) -> None:
    _take(table, draft_id)


def check_may_import_campaign(table: Table) -> None:
    """Before the file is fetched. Manage Channels is enough to create a campaign from a file."""
    if not (table.campaign.is_default and table.caller.manages_channel):
        table.require_gm("import into it")


def campaign(table: Table, file: CampaignFile) -> Imported:
    check_may_import_campaign(table)
    may_found = table.caller.manages_channel or table.caller.manages_server
    if table.campaign.is_default and file.name and may_found:
        if namesake := same_name(file.name, campaigns.by_name(table)):
            raise Refusal(
                f"There is already a campaign called {namesake}. Import in one of its channels, "
                "or first use /campaign create here with another name."
            )
        campaigns.create(table, file.name, table.person)
    table.require_gm("import into it")
    wanted = [
        Snapshot(
            name=member.name,
            owner_id=None if member.npc else int(member.owner or table.caller.user_id),
            hidden=member.hidden,
            sheet=member.sheet,
        )
        for member in file.characters
    ]
    known = _known(table, file.characters)
    if taken := [old.name for old, new in zip(known, wanted, strict=True) if old and old.snapshot != new]:
        raise Refusal(f"A different sheet is already called {listed(taken)}. Rename it here or in the file.")
    unique_names.require_room(table, known.count(None))
    added = iter(
        log_write.add_sheets(table, [new for old, new in zip(known, wanted, strict=True) if not old])
    )
    for old, member in zip(known, file.characters, strict=True):
        character = old or next(added)
        if rights.owns(table, character):  # another's existing sheet joins only when its owner uses it
            log_write.join(table, character)
        log_write.set_condition(table, character, member.condition)
    log_write.set_scene(table, CampaignState(turn=file.turn, combat=file.combat, rules=file.rules))
    return Imported(log_write.log(table, "import"), [old.name for old in known if old and not old.in_party])


def _recast(character: CharacterData, npc: bool) -> CharacterData:
    return character.but(npc=npc, hidden=npc and character.hidden)


def _known(table: Table, characters: Sequence[CharacterData]) -> list[Character | None]:
    holders = {
        npc: unique_names.holders(table, [c.name for c in characters if c.npc == npc], npc=npc)
        for npc in (False, True)
    }
    return [holders[character.npc].get(fold(character.name)) for character in characters]


def _plan(table: Table, incoming: Sequence[Incoming]) -> list[_Step]:
    characters = [row.character for row in incoming]
    if any(character.npc for character in characters):
        table.require_gm("import NPCs")
    steps = []
    places: dict[tuple[bool, str], str] = {}
    existing = _known(table, characters)
    rights.look_up_parties(table, [known for known in existing if known])
    for row, known in zip(incoming, existing, strict=True):
        new = row.character
        try:
            if (first := places.setdefault((new.npc, fold(new.name)), row.place)) != row.place:
                raise Refusal(f"{new.name} is also in {first}. Keep one.")
            after = _updated(known, row) if known else _fresh(table, new)
            if known and (after != known.snapshot or not (known.in_party or rights.owns(table, known))):
                rights.require_edit(table, known)
            steps.append(_Step(known, after))
        except Refusal as refusal:
            raise Refusal(f"{row.place}: {refusal} Nothing was imported.") from None
    unique_names.require_room(table, sum(step.known is None for step in steps))
    return steps


def _fresh(table: Table, new: CharacterData) -> Snapshot:
    owner_id = None if new.npc else table.caller.user_id
    return Snapshot(name=new.name, owner_id=owner_id, hidden=new.hidden, sheet=new.sheet)


def _updated(known: Character, row: Incoming) -> Snapshot:
    old, new = known.row.sheet, row.character.sheet
    if old.system != new.system:
        raise Refusal(f"{known.name} plays {old.system.title()} here, not {new.system.title()}. Rename one.")
    sheet = new if row.whole else sheets.with_stats(old, new.stats())
    return known.snapshot if sheet == old else known.snapshot.but(sheet=sheet)


def _basis(steps: list[_Step]) -> tuple[tuple[int, int] | None, ...]:
    return tuple((known.row.id, known.row.revision) if known else None for known, _ in steps)


def _take(table: Table, draft_id: int) -> Draft:
    if not (row := table.session.get(DraftRow, draft_id)):
        raise Refusal(
            "That preview was used, cancelled or replaced, or has expired. Use /sheet import again."
        )
    if row.user_id != table.caller.user_id:
        raise Refusal("That import is for whoever uploaded the file to confirm or cancel.")
    table.switch_campaign(row.campaign_id)
    table.session.delete(row)
    return row.draft

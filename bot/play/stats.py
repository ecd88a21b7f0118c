"""Makes and changes sheets from typed stats.

`answers` says, for each question so far, whether the likely name was chosen. With None, nothing is asked.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.questions import NearMiss
from bot.play.core import log_write, lookup, state_write, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.sheets import add, edit, find_editable, find_editable_by_id
from bot.records.changes import Snapshot
from bot.records.log import LogEntry
from bot.records.typed import Edit, NewSheet, Question, SavedStats
from bot.rules.sheets import BLANK, character_name
from bot.store.models import SheetRow
from bot.text.names import fold, valid_name
from bot.text.numbers import within

Answers = Sequence[bool] | None


def create(table: Table, new_sheet: NewSheet, answers: Answers = ()) -> SavedStats:
    """Makes a character, or several numbered NPCs. Raises Question for a doubtful name."""
    count = 1
    if new_sheet.count is not None:
        count = within(new_sheet.count, 1, limits.NPCS_AT_ONCE, "count")
    is_npc = _makes_npcs(table, new_sheet)
    name = character_name(new_sheet.name)
    first = _first_number(table, new_sheet, name)
    names = [name]
    if count > 1 or first > 1:
        names = [valid_name(f"{name} {number}") for number in range(first, first + count)]
    unique_names.require_free(table, names, npc=is_npc)  # before any question
    try:
        sheet, remarks = editing.read_text(BLANK[new_sheet.system], new_sheet.stats, answers=answers)
    except NearMiss as miss:
        raise Question(miss, name, replace(new_sheet, npc=is_npc, first=first)) from None
    owner_id = None if is_npc else table.caller.user_id
    snapshot = Snapshot(name=name, owner_id=owner_id, hidden=new_sheet.hidden, sheet=sheet)
    made = add(table, [snapshot.replace(name=numbered) for numbered in names])
    return SavedStats(log_write.log(table, "create", _only_one(made)), remarks, sheet.offer())


def set_stats(table: Table, typed: str | None, stats: str, answers: Answers = ()) -> SavedStats:
    """Adds or changes some stats, and leaves the rest. Raises Question for a doubtful name."""
    return _change(table, find_editable(table, typed), stats, answers, whole=False)


def resume(table: Table, edit_of: Edit, text: str, answers: Answers = ()) -> SavedStats:
    """Saves the text of a form or of an answered question, unless the sheet has changed meanwhile."""
    character = find_editable_by_id(table, edit_of.sheet_id)
    if character.row.revision == edit_of.revision:
        return _change(table, character, text, answers, whole=edit_of.whole)
    if edit_of.whole:
        raise Refusal(
            f"{character.name}'s sheet changed while your form was open, so yours was not saved. "
            "Open /sheet edit again to see it as it is now."
        )
    raise Refusal(f"{character.name}'s sheet has changed since you were asked. Use /sheet set again.")


def take_offer(table: Table, first_id: int, last_id: int) -> LogEntry:
    """Adds the entry that the game offers to one sheet, or to the NPCs that were made together."""
    characters = [find_editable_by_id(table, sheet_id) for sheet_id in _offered_ids(table, first_id, last_id)]
    changed = []
    for character in characters:
        offer = character.row.sheet.offer()
        if offer:
            sheet = editing.with_stats(character.row.sheet, [offer])
            state_write.set_sheet(table, character, character.snapshot.replace(sheet=sheet))
            changed.append(character)
    if not changed:
        raise Refusal(f"{characters[0].name}'s sheet has changed since that was offered. /sheet show has it.")
    return log_write.log(table, "edit", _only_one(changed))


def _offered_ids(table: Table, first_id: int, last_id: int) -> list[int]:
    """Returns the ids of the NPCs in that range, or else just the first id."""
    ids = range(first_id, last_id + 1)
    # After a restore that lost these NPCs, newer ones may have ids between theirs.
    if len(ids) <= 1 or table.session.get(SheetRow, first_id) is None:
        return [first_id]
    npc_ids = [member.row.id for member in lookup.members(table) if member.npc and member.row.id in ids]
    return npc_ids or [first_id]


def _only_one(characters: list[Character]) -> Character | None:
    """Returns the character that a log entry is about, or None if there are several."""
    if len(characters) == 1:
        return characters[0]
    return None


def _change(table: Table, character: Character, text: str, answers: Answers, *, whole: bool) -> SavedStats:
    old = character.row.sheet
    try:
        sheet, remarks = editing.read_text(old, text, whole=whole, answers=answers)
    except NearMiss as miss:
        raise Question(miss, character.name, Edit(character.row.id, character.row.revision, whole)) from None
    logged = edit(table, character, sheet, remarks=remarks)
    if old.offer():  # it was offered before, and not taken
        return SavedStats(logged, remarks, None)
    return SavedStats(logged, remarks, sheet.offer())


def _makes_npcs(table: Table, new_sheet: NewSheet) -> bool:
    """Tells whether the options ask for NPCs, and refuses that to anyone but a GM."""
    has_npc_options = new_sheet.hidden or new_sheet.count is not None
    if not (new_sheet.npc or has_npc_options):
        return False
    table.require_gm("make NPCs")
    if new_sheet.npc is False:
        raise Refusal("hidden and count are for NPCs. Set npc to True, or leave them out.")
    return True


def _first_number(table: Table, new_sheet: NewSheet, name: str) -> int:
    """Returns the number of the first new character. Refuses if it has changed since a question was asked."""
    first = 1
    if new_sheet.count is not None:
        first = _highest_number(table, name) + 1
    if new_sheet.first not in (None, first):
        raise Refusal(f"The NPCs called {name} have changed since you were asked. Use /sheet create again.")
    return first


def _highest_number(table: Table, name: str) -> int:
    """Returns the highest number that an NPC of that name has here, or 0 if none has one."""
    numbered = re.compile(re.escape(fold(name)) + " ([0-9]{1,6})")
    highest = 0
    for listed in lookup.in_view(table):
        match = numbered.fullmatch(fold(listed.who.name))
        if match and listed.who.npc:
            highest = max(highest, int(match[1]))
    return highest

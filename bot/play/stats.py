"""Making and changing sheets from typed stats.

`answers` says, for each question so far, whether the likely name was chosen. With None, nothing is asked.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.errors import Refusal
from bot.parsing import editing
from bot.parsing.questions import NearMiss
from bot.play.core import log_write, lookup, unique_names
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.sheets import add, edit, editable, on_form
from bot.records.changes import Snapshot
from bot.records.log import LogEntry
from bot.records.typed import Edit, NewSheet, Question, Saved
from bot.rules import sheets
from bot.rules.sheets import character_name
from bot.store.models import SheetRow
from bot.text.names import fold, valid_name
from bot.text.numbers import within

Answers = Sequence[bool] | None


def create(table: Table, recipe: NewSheet, answers: Answers = ()) -> Saved:
    count = within(1 if recipe.count is None else recipe.count, 1, limits.NPCS_AT_ONCE, "count")
    for_npcs = recipe.hidden or recipe.count is not None
    if npc := bool(recipe.npc or for_npcs):
        table.require_gm("make NPCs")
    if for_npcs and recipe.npc is False:
        raise Refusal("hidden and count are for NPCs. Set npc to True, or leave them out.")
    name = character_name(recipe.name)
    first = 1 if recipe.count is None else _next_number(table, name)
    if recipe.first not in (None, first):
        raise Refusal(f"The NPCs called {name} have changed since you were asked. Use /sheet create again.")
    numbered = count > 1 or first > 1
    wanted = [valid_name(f"{name} {n}") for n in range(first, first + count)] if numbered else [name]
    unique_names.require_free(table, wanted, npc=npc)  # before any question
    try:
        sheet, remarks = editing.read_text(sheets.BLANK[recipe.system], recipe.stats, answers=answers)
    except NearMiss as miss:
        raise Question(miss, name, replace(recipe, npc=npc, first=first)) from None
    owner_id = None if npc else table.caller.user_id
    made = add(
        table, [Snapshot(name=n, owner_id=owner_id, hidden=recipe.hidden, sheet=sheet) for n in wanted]
    )
    return Saved(log_write.log(table, "create", made[0] if count == 1 else None), remarks, sheet.offer())


def set_stats(table: Table, typed: str | None, stats: str, answers: Answers = ()) -> Saved:
    return _change(table, editable(table, typed), stats, answers, whole=False)


def resume(table: Table, about: Edit, text: str, answers: Answers = ()) -> Saved:
    """From a form or a question, which must not overwrite a later change."""
    character = on_form(table, about.sheet_id)
    if character.row.revision != about.revision:
        raise Refusal(
            f"{character.name}'s sheet changed while your form was open, so yours was not saved. "
            "Open /sheet edit again to see it as it is now."
            if about.whole
            else f"{character.name}'s sheet has changed since you were asked. Use /sheet set again."
        )
    return _change(table, character, text, answers, whole=about.whole)


def take_offer(table: Table, first_id: int, last_id: int) -> LogEntry:
    """For one sheet, or for the NPCs that were made together."""
    ids = range(first_id, last_id + 1)
    made = []
    # After a restore that lost these NPCs, newer ones may have ids between theirs.
    if len(ids) > 1 and table.session.get(SheetRow, first_id) is not None:
        made = [c for c in lookup.members(table) if c.npc and c.row.id in ids]
    characters = [on_form(table, sheet_id) for sheet_id in [c.row.id for c in made] or [first_id]]
    offers = [(c, offer) for c in characters if (offer := c.row.sheet.offer())]
    if not offers:
        raise Refusal(f"{characters[0].name}'s sheet has changed since that was offered. /sheet show has it.")
    for character, offer in offers:
        sheet = editing.with_stats(character.row.sheet, [offer])
        log_write.set_sheet(table, character, character.snapshot.replace(sheet=sheet))
    return log_write.log(table, "edit", offers[0][0] if len(offers) == 1 else None)


def _change(table: Table, character: Character, text: str, answers: Answers, *, whole: bool) -> Saved:
    old = character.row.sheet
    try:
        sheet, remarks = editing.read_text(old, text, whole=whole, answers=answers)
    except NearMiss as miss:
        raise Question(miss, character.name, Edit(character.row.id, character.row.revision, whole)) from None
    return Saved(edit(table, character, sheet, remarks), remarks, None if old.offer() else sheet.offer())


def _next_number(table: Table, name: str) -> int:
    """After the highest that an NPC of that name has here."""
    numbered = re.compile(re.escape(fold(name)) + " ([0-9]{1,6})")
    found = (numbered.fullmatch(fold(each.who.name)) for each in lookup.in_view(table) if each.who.npc)
    return 1 + max((int(match[1]) for match in found if match), default=0)

"""Saved rolls: each player's own, and those that a GM shares with the table."""

import math
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import select

from bot.errors import Refusal
from bot.play import dice, rolling, suggestions
from bot.play.core import audiences, log_write, lookup, rights, saved_rows
from bot.play.core.character import Character
from bot.play.core.screen import PanelRoll
from bot.play.core.table import Table
from bot.play.repeating import again, repeats
from bot.play.suggestions import Suggester
from bot.records.log import Kind, LogEntry
from bot.records.options import ActionOptions, Visibility
from bot.records.repeats import Repeat
from bot.records.saved import SavedPage, SavedRoll, SavedView
from bot.store.models import EntryRow, SavedRow
from bot.text.names import pick, valid_name

PAGE = 10  # saved rolls
_ENTRIES_SEARCHED = 1_000  # for the caller's latest roll
_KINDS_WITH_DICE: tuple[Kind, ...] = ("roll", "defend", "injury")


def add(table: Table, name: str, typed_dice: str | None, *, shared: bool) -> tuple[LogEntry, SavedView]:
    """Saves the dice that were typed, or else the caller's latest roll."""
    if shared:
        table.require_gm("share a roll with the table")
    name = valid_name(name)
    words_left_out = False
    if typed_dice is not None:
        repeat = Repeat(options=dice.resolve_to_save(table, typed_dice, shared=shared))
    elif shared:
        repeat, words_left_out = _fit_to_share(table, _latest_roll(table))
    else:
        repeat = again.repeat_of(_latest_roll(table))
    saved = SavedRoll(name=name, saved_by=table.caller.user_id, shared=shared, repeat=repeat).as_rolled()
    _require_name_free(table, saved)
    saved_rows.require_room(table, saved)
    saved_rows.add(table, saved)
    logged, view = _log(table, "saved_add", saved)
    return logged, view._replace(words_left_out=words_left_out)


def remove(table: Table, typed: str) -> tuple[LogEntry, SavedView]:
    """Removes one of the caller's saved rolls or, for a GM, a shared one."""
    row = _find(table, typed)
    if row.saved.shared:
        table.require_gm("remove a shared roll")
    saved_rows.remove(table, row)
    return _log(table, "saved_remove", row.saved)


def roll(
    table: Table, typed: str, *, character: str | None, note: str | None, visibility: Visibility | None
) -> LogEntry:
    """Rolls a saved roll. A character, note or visibility that is given takes the place of its own."""
    repeat = _repeat_of(_find(table, typed).saved)
    if note:
        repeat = repeat.replace(note=note, authors=repeat.authors.replace(note=None))
    if visibility:
        repeat = repeat.replace(visibility=visibility)
    roller = None
    if character:
        roller = lookup.find(table, character, rolling.system_of(repeat.options))
    return repeats.roll(table, repeat, roller)


def available(table: Table, character: Character, *, actions: bool) -> list[PanelRoll]:
    """Returns the saved actions that the caller could roll for that character, or all the other saved rolls.

    One whose own target is gone is among them, since the panel can aim it at another.
    """
    if not rights.controls(table, character):
        return []
    candidates = []
    for row in _in_reach(table):
        repeat = row.saved.repeat
        is_action = isinstance(repeat.options, ActionOptions)
        if repeat.character_id in (None, character.row.id) and is_action == actions:
            candidates.append(row.saved)
    known = _known_characters(table, candidates)
    rolls = [_for_the_panel(saved, character, known) for saved in candidates]
    return [roll for roll in rolls if _fits(table, roll)]


def page(table: Table, number: int = 0, campaign_id: int | None = None) -> SavedPage:
    """Returns one page of the caller's saved rolls and the shared ones. The first is page 0."""
    if campaign_id:
        table.switch_campaign(campaign_id)
    rolls = [row.saved for row in saved_rows.in_reach(table)]
    pages = max(1, math.ceil(len(rolls) / PAGE))
    number = max(0, min(number, pages - 1))
    first = number * PAGE
    shown = _views(table, rolls[first : first + PAGE])
    return SavedPage(table.campaign.id, table.campaign.name, shown, number, pages)


def suggest(table: Table, *, removable: bool = False) -> Suggester:
    """Offers the saved rolls that the caller can roll, or only those that they can remove."""
    described = {}
    for row in _in_reach(table):
        if not row.saved.shared:
            described[row.saved.name] = ""
        elif table.is_gm or not removable:
            described[row.saved.name] = "shared"
    return suggestions.offering(described)


def _latest_roll(table: Table) -> EntryRow:
    """Returns the newest entry for which the caller rolled dice."""
    newest_first = select(EntryRow).order_by(EntryRow.number.desc())
    wanted = newest_first.where(
        EntryRow.campaign_id == table.campaign.id,
        EntryRow.number > table.campaign.last_number - _ENTRIES_SEARCHED,
        EntryRow.actor_id == table.caller.user_id,
        EntryRow.kind.in_(_KINDS_WITH_DICE),
    )
    entry = table.session.scalar(wanted.limit(1))
    if entry is None:
        raise Refusal(
            f"You have no recent roll in {table.campaign.name} to save. "
            "Make the roll first, or give the dice option, such as 2d6+3."
        )
    return entry


def _fit_to_share(table: Table, entry: EntryRow) -> tuple[Repeat, bool]:
    """Returns an entry's roll for anyone's character, and whether words unseen by the table were left out."""
    repeat = again.repeat_of(entry)
    sides = lookup.by_ids(table, repeat.sheet_ids)
    has_hidden_side = any(side.row.hidden for side in sides.values())
    is_an_npcs = any(side.npc and side.row.id == entry.sheet_id for side in sides.values())
    if has_hidden_side or is_an_npcs or again.holds_gm_numbers(entry, repeat):
        raise Refusal(
            f"Your latest roll, #{entry.number}, could tell players about an NPC, so it can't be shared. "
            "Save it for yourself, or give the dice option."
        )
    was_seen = not entry.is_concealed and audiences.is_known_to_the_table(table, entry)
    to_share = again.repeat_of(entry, with_words=was_seen)
    return to_share.replace(character_id=None), to_share != repeat


def _require_name_free(table: Table, saved: SavedRoll) -> None:
    taken = saved_rows.find(table, saved.key)
    if taken:
        whose = "The table has a shared" if saved.shared else "You have a saved"
        raise Refusal(
            f"{whose} roll called {taken.saved.name} already. Give another name, or use /saved remove first."
        )


def _in_reach(table: Table) -> list[SavedRow]:
    """Returns the caller's own saved rolls, and the shared ones whose names those leave free."""
    by_name: dict[str, SavedRow] = {}
    for row in saved_rows.in_reach(table):
        by_name.setdefault(row.folded, row)
    return list(by_name.values())


def _find(table: Table, typed: str) -> SavedRow:
    rows = {row.saved.name: row for row in _in_reach(table)}
    return rows[pick(typed, rows, f"saved roll in {table.campaign.name}", "/saved add makes one.")]


def _repeat_of(saved: SavedRoll) -> Repeat:
    """Returns its repeat with its authors named, since someone other than its saver may roll it."""
    return saved.as_rolled().repeat.replace(authors=saved.authors)


def _for_the_panel(saved: SavedRoll, character: Character, known: dict[int, Character]) -> PanelRoll:
    """Returns a saved roll for that character, against those of its own targets that are still here."""
    repeat = _repeat_of(saved)
    targets = [known[sheet_id] for sheet_id in repeat.target_ids if sheet_id in known]
    targets = [target for target in targets if target.in_party]
    roll = PanelRoll(saved.name, repeats.describe(repeat, character, targets), is_saved=True)
    if roll.may_be_for_its_actor:
        return replace(roll, needs_target=bool(repeat.target_ids))
    others = [target for target in targets if target.row.id != character.row.id]
    return replace(roll.aimed_at(others), needs_target=bool(repeat.target_ids))


def _fits(table: Table, roll: PanelRoll) -> bool:
    """Says whether the roll suits its character's sheet, whoever its target will be."""
    new_roll = roll.new_roll
    if roll.needs_target and not new_roll.targets:
        # A plan needs some target, and a copy of the character can stand in.
        assert new_roll.character
        new_roll = replace(new_roll, targets=(replace(new_roll.character),))
    return repeats.fits(table, new_roll)


def _known_characters(table: Table, rolls: Sequence[SavedRoll]) -> dict[int, Character]:
    """Returns the characters and targets of those rolls that the caller may know of, by id."""
    sheet_ids: set[int] = set()
    for saved in rolls:
        sheet_ids |= saved.repeat.sheet_ids
    found = lookup.by_ids(table, sheet_ids).values()
    return {character.row.id: character for character in found if repeats.is_known_here(table, character)}


def _views(table: Table, rolls: Sequence[SavedRoll]) -> list[SavedView]:
    known = _known_characters(table, rolls)
    names: dict[int | None, str] = {sheet_id: character.name for sheet_id, character in known.items()}
    views = []
    for saved in rolls:
        repeat = saved.repeat
        targets = [names.get(sheet_id) for sheet_id in repeat.target_ids]
        views.append(SavedView(saved.as_rolled(), names.get(repeat.character_id), targets))
    return views


def _log(table: Table, kind: Kind, saved: SavedRoll) -> tuple[LogEntry, SavedView]:
    logged = log_write.log(table, kind, gm_only=table.is_gm and not saved.shared)
    [view] = _views(table, [saved])
    return logged, view

"""Saved rolls: each player's own, and those that a GM shares with the table."""

from collections.abc import Sequence

from sqlalchemy import select

from bot.errors import Refusal
from bot.play import dice, suggestions
from bot.play.core import audiences, log_write, lookup, rights, saved_rows
from bot.play.core.character import Character
from bot.play.core.rolls import RollOptions
from bot.play.core.table import Table
from bot.play.repeating import again, repeats
from bot.records.log import Kind, LogEntry
from bot.records.repeats import Repeat
from bot.records.saved import EVERYONES, SavedPage, SavedRef, SavedRoll, SavedView
from bot.records.views import Suggestion
from bot.store.models import EntryRow, SavedRow
from bot.text.names import pick, valid_name

PAGE = 10
_SEARCHED = 1_000  # entries of the log, for the caller's latest roll
_WITH_DICE: tuple[Kind, ...] = ("roll", "defend", "injury")


def add(table: Table, name: str, typed_dice: str | None, shared: bool) -> tuple[LogEntry, SavedView]:
    if shared:
        table.require_gm("share a roll with the table")
    name = valid_name(name)
    words_left_out = False
    if typed_dice is None:
        repeat, words_left_out = _latest(table, shared)
    else:
        repeat = Repeat.of("roll", {"dice": dice.in_full(table, typed_dice, shared)})
    saved = SavedRoll(name=name, saved_by=table.caller.user_id, shared=shared, repeat=repeat)
    if taken := saved_rows.find(table, saved.key):
        raise Refusal(
            f"{'The table has a shared' if shared else 'You have a saved'} roll called {taken.saved.name} "
            "already. Give another name, or use /saved remove first."
        )
    saved_rows.require_room(table, saved)
    saved_rows.add(table, saved)
    logged, view = _log(table, "saved_add", saved)
    return logged, view._replace(words_left_out=words_left_out)


def remove(table: Table, typed: str) -> tuple[LogEntry, SavedView]:
    row = _named(table, typed)
    if row.saved.shared:
        table.require_gm("remove a shared roll")
    saved_rows.remove(table, row)
    return _log(table, "saved_remove", row.saved)


def roll(
    table: Table, typed: str, character: str | None, manner: RollOptions, public: bool = False
) -> LogEntry:
    """`public` says that it was asked for in so many words, which alone makes a secret roll public."""
    repeat = _in_manner(_named(table, typed).saved, manner)
    system = repeats.COMMANDS[repeat.command].system
    roller = lookup.find(table, character, system) if character else None
    return repeats.run(table, repeat.replace(visibility="public") if public else repeat, roller)


def roll_by_id(table: Table, saved_id: int, character: Character, manner: RollOptions) -> LogEntry:
    row = table.session.get(SavedRow, saved_id)
    if not row or row.owner_id not in (table.caller.user_id, EVERYONES):
        raise Refusal("That saved roll has been removed. /saved list shows the others.")
    table.switch_campaign(row.campaign_id)
    return repeats.run(table, _in_manner(row.saved, manner), lookup.by_id(table, character.row.id))


def available(table: Table, character: Character) -> list[SavedRef]:
    """Those that the caller could roll for that character."""
    if not rights.controls(table, character):
        return []
    rows = [
        row for row in _by_name(table).values() if row.saved.repeat.character_id in (None, character.row.id)
    ]
    known = _characters(table, [row.saved for row in rows])
    return [
        SavedRef(row.id, row.saved.name, row.saved.shared)
        for row in rows
        if _fits(row.saved.repeat, character, known)
    ]


def page(table: Table, number: int = 0, campaign_id: int | None = None) -> SavedPage:
    if campaign_id:
        table.switch_campaign(campaign_id)
    rolls = [row.saved for row in saved_rows.in_reach(table)]
    pages = max(1, -(-len(rolls) // PAGE))
    number = max(0, min(number, pages - 1))
    shown = _views(table, rolls[number * PAGE :][:PAGE])
    return SavedPage(table.campaign.id, table.campaign.name, shown, number, pages)


def names(table: Table, typed: str, removable: bool = False) -> list[Suggestion]:
    rolls = [row.saved for row in _by_name(table).values()]
    offered = [saved for saved in rolls if table.is_gm or not (removable and saved.shared)]
    return suggestions.matching(typed, {saved.name: "shared" if saved.shared else "" for saved in offered})


def _latest(table: Table, shared: bool) -> tuple[Repeat, bool]:
    """Returns the caller's latest roll, and whether words that the table had not seen were left out of it."""
    recent = (
        EntryRow.campaign_id == table.campaign.id,
        EntryRow.number > table.campaign.last_number - _SEARCHED,
    )
    own = EntryRow.actor_id == table.caller.user_id, EntryRow.kind.in_(_WITH_DICE)
    entry = table.session.scalar(
        select(EntryRow).where(*recent, *own).order_by(EntryRow.number.desc()).limit(1)
    )
    if entry is None:
        raise Refusal(
            f"You have no recent roll in {table.campaign.name} to save. "
            "Make the roll first, or give the dice option, such as 2d6+3."
        )
    repeat = again.repeat_of(entry)
    if not shared:
        return repeat, False
    sides = lookup.by_ids(table, repeat.sheet_ids)
    roller = sides.get(entry.sheet_id or 0)
    hidden = any(side.row.hidden for side in sides.values())
    if hidden or (roller and roller.npc) or again.holds_gm_numbers(entry, repeat):
        raise Refusal(
            f"Your latest roll, #{entry.number}, could tell players about an NPC, so it can't be shared. "
            "Save it for yourself, or give the dice option."
        )
    seen = not entry.concealed and audiences.is_known_to_the_table(table, entry)
    to_share = again.repeat_of(entry, with_words=seen)
    return to_share.replace(character_id=None), to_share != repeat


def _by_name(table: Table) -> dict[str, SavedRow]:
    """The caller's own wins over a shared one."""
    rows: dict[str, SavedRow] = {}
    for row in saved_rows.in_reach(table):
        rows.setdefault(row.folded, row)
    return rows


def _named(table: Table, typed: str) -> SavedRow:
    rows = {row.saved.name: row for row in _by_name(table).values()}
    return rows[pick(typed, rows, f"saved roll in {table.campaign.name}", "/saved add makes one.")]


def _in_manner(saved: SavedRoll, manner: RollOptions) -> Repeat:
    """Returns the saved roll with any note or visibility that was given in place of its own."""
    repeat = saved.repeat.replace(authors=saved.authors)
    if manner.note:
        repeat = repeat.replace(note=manner.note, authors=repeat.authors.replace(note=None))
    if manner.visibility != "public":
        repeat = repeat.replace(visibility=manner.visibility)
    return repeat


def _fits(repeat: Repeat, character: Character, known: dict[int, Character]) -> bool:
    target = known.get(repeat.target_id or 0)
    if repeat.target_id and not (target and target.in_party and target.row.id != character.row.id):
        return False
    try:
        repeats.require_fit(repeat, character, target)
    except Refusal:
        return False
    return True


def _characters(table: Table, rolls: Sequence[SavedRoll]) -> dict[int, Character]:
    found = lookup.by_ids(table, {each for saved in rolls for each in saved.repeat.sheet_ids})
    return {key: character for key, character in found.items() if repeats.known_here(table, character)}


def _views(table: Table, rolls: Sequence[SavedRoll]) -> list[SavedView]:
    named: dict[int | None, str] = {key: found.name for key, found in _characters(table, rolls).items()}
    return [SavedView(s, named.get(s.repeat.character_id), named.get(s.repeat.target_id)) for s in rolls]


def _log(table: Table, kind: Kind, saved: SavedRoll) -> tuple[LogEntry, SavedView]:
    return log_write.log(table, kind, gm_only=table.is_gm and not saved.shared), _views(table, [saved])[0]

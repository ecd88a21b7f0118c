"""Again: a roll from the log, made once more from the sheet as it is now."""

from bot.errors import Refusal
from bot.play.core import audiences, log_read
from bot.play.core.table import Table
from bot.play.repeating import repeats
from bot.records.actions import ActionRoll
from bot.records.log import LogEntry, Roll
from bot.records.repeats import Repeat
from bot.store.models import EntryRow


def again(table: Table, entry_id: int) -> LogEntry:
    """Takes a tap on Again. Anyone who may roll for its character can repeat a public roll."""
    entry = log_read.tapped_entry(table, entry_id)
    is_roller_or_gm = entry.actor_id == table.caller.user_id or table.is_gm
    if not is_roller_or_gm and (entry.is_concealed or entry.sheet_id is None):
        raise Refusal(
            "That roll can be repeated only by whoever rolled it and the GMs. Use its command instead."
        )
    # /log can open a concealed roll's card in any channel.
    with_words = not entry.is_concealed or audiences.may_read_words(table, entry)
    repeat = repeat_of(entry, with_words=with_words)
    if not is_roller_or_gm and entry.targets and holds_gm_numbers(entry, repeat):
        raise Refusal(
            "A GM gave numbers for that roll, so only a GM can repeat it. Use its command, or /play."
        )
    return repeats.roll(table, repeat)


def again_outside_a_server(table: Table, roller_id: int, repeat: Repeat) -> LogEntry:
    """Takes a tap on Again where nothing is stored, so that the button itself holds the roll."""
    if roller_id != table.caller.user_id:
        raise Refusal("That button is for whoever rolled it. Use its command instead.")
    return repeats.roll(table, repeat)


def repeat_of(entry: EntryRow, *, with_words: bool = True) -> Repeat:
    """Returns what it takes to make an entry's roll once more, or refuses if that can't be done."""
    if entry.kind != "roll" or entry.refers_to or not isinstance(entry.detail, Roll):
        raise Refusal(
            f"#{entry.number} answered a request, an attack or a hit, so it can't be repeated or saved. "
            "Make the roll with its own command first."
        )
    roll = entry.detail
    note = entry.note
    if not with_words:
        roll = roll.without_words()
        note = ""
    options = roll.options
    if options is None:
        raise Refusal(
            f"The options of #{entry.number} were not kept, or its target is gone. Use its command once more."
        )
    target_ids = tuple(sheet_id for sheet_id in entry.target_ids if sheet_id)
    if isinstance(roll, ActionRoll) and target_ids == (entry.sheet_id,):  # so that it follows whoever uses it
        target_ids = ()
    return Repeat(
        options=options.to_repeat(),
        character_id=entry.sheet_id,
        target_ids=target_ids,
        note=note,
        visibility=entry.visibility,
        authors=entry.authors,
    )


def holds_gm_numbers(entry: EntryRow, repeat: Repeat) -> bool:
    """Says whether the repeat's options may hold what the entry's card keeps from players."""
    return isinstance(entry.detail, Roll) and entry.detail.has_gm_numbers and repeat.options.has_numbers

"""Again: a roll from the log, made once more from the sheet as it is now."""

from bot.errors import Refusal
from bot.play.core import audiences, log_read
from bot.play.core.table import Table
from bot.play.repeating import repeats
from bot.records.log import LogEntry, Roll
from bot.records.repeats import Repeat
from bot.store.models import EntryRow


def again(table: Table, entry_id: int) -> LogEntry:
    entry = log_read.clicked(table, entry_id)
    own = entry.actor_id == table.caller.user_id
    if not (own or table.is_gm) and (entry.concealed or not entry.sheet_id):
        raise Refusal(
            "That roll can be repeated only by whoever rolled it and the GMs. Use its command instead."
        )
    # /log can open a concealed roll's card in any channel.
    repeat = repeat_of(entry, with_words=not entry.concealed or audiences.may_read_words(table, entry))
    if not (own or table.is_gm) and entry.target_id and holds_gm_numbers(entry, repeat):
        raise Refusal(
            "A GM gave numbers for that roll, so only a GM can repeat it. Use its command, or /play."
        )
    return repeats.run(table, repeat)


def again_here(table: Table, roller_id: int, repeat: Repeat) -> LogEntry:
    """Outside a server, where the button itself holds the roll."""
    if roller_id != table.caller.user_id:
        raise Refusal("That button is for whoever rolled it. Use its command instead.")
    return repeats.run(table, repeat)


def repeat_of(entry: EntryRow, *, with_words: bool = True) -> Repeat:
    if entry.kind != "roll" or entry.refers_to or not isinstance(entry.detail, Roll):
        raise Refusal(
            f"#{entry.number} answered a request, an attack or a hit, so it can't be repeated or saved. "
            "Make the roll with its own command first."
        )
    roll = entry.detail if with_words else entry.detail.without_words()
    if not (repeat := roll.repeat()):
        raise Refusal(
            f"The options of #{entry.number} were not kept, or its target is gone. Use its command once more."
        )
    return repeat.replace(
        character_id=entry.sheet_id,
        target_id=entry.target_id,
        note=entry.note if with_words else "",
        visibility=entry.visibility,
        authors=entry.authors,
    )


def holds_gm_numbers(entry: EntryRow, repeat: Repeat) -> bool:
    """Its options may hold what its card keeps from players."""
    return isinstance(entry.detail, Roll) and entry.detail.has_gm_numbers and repeat.has_numbers

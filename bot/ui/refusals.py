"""The private replies to a refusal or an error."""

from collections.abc import Sequence

from bot.ui.card import Button, Card, File
from bot.ui.sizes import CONTENT, DESCRIPTION
from bot.ui.text import clip, code_block, escape, length

APOLOGY = (
    "Sorry, something went wrong on my side, and it has been logged. /log shows whether anything was saved."
)
NOT_SAVED = "The database is out of reach or full, so nothing was saved. Try again in a moment."
MAYBE_SAVED = "The database dropped out while saving that. Check /log before you try again."
NOT_SHOWN = "That was saved, but I could not show its card. /log has it."
BOARD_LOST = (
    "The reserve board was deleted, or I may no longer edit it, so I have stopped updating it. "
    "Play goes on, and /reserve board posts a new one."
)


def shut_out_of(thread_id: int) -> Card:
    """Returns the private notice that a board or a tracker is in a private thread that the bot is not in."""
    return Card(
        content=f"I am not in the private thread <#{thread_id}>, so I can keep a card there current for only "
        "15 minutes after it is posted or tapped. To let me in, mention me there: type @ and pick my name.",
        private=True,
    )


def refused(reason: str, typed: str | None = None, buttons: Sequence[Button] = ()) -> Card:
    """Returns the private reply that gives the reason, and hands back what was typed.

    That text goes in the message itself if it fits, where a phone can copy it, or else in a card or a file.
    """
    why = clip(escape(reason), CONTENT)
    if not typed:
        return Card(content=why, buttons=buttons, private=True)
    block = code_block(typed)
    if length(why + block) < CONTENT:
        return Card(content=f"{why}\n{block}", buttons=buttons, private=True)
    if length(block) <= DESCRIPTION:
        return Card("What you typed", [block], content=why, buttons=buttons, private=True)
    return Card(content=why, files=[File("typed.txt", typed.encode(errors="replace"))], private=True)

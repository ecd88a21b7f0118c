"""What a roll's card says around its dice: the note above, the remarks below, and the footer."""

from bot.records.actions import ActionView
from bot.records.dice import DiceRoll
from bot.records.log import LogEntry
from bot.records.rolls import RollView
from bot.text.names import listed
from bot.text.numbers import percent
from bot.ui import actions, dice
from bot.ui.games import WORDING
from bot.ui.text import dotted, escape


def note_lines(note: str) -> list[str]:
    """Returns a user's note as one line in quotation marks, or no line if it is empty."""
    if not note:
        return []
    return [f"“{escape(note)}”"]


def remark_lines(logged: LogEntry, view: RollView | None, *, may_apply: bool) -> list[str]:
    """Returns whatever is unusual about how the roll was made, or about who sees it."""
    lines = []
    if view and view.forced:
        lines.append("Forced by a GM")
    if view and may_apply and logged.who:
        lines.append("Its consequences wait for **Reveal**, or for **Apply**, which keeps the dice secret.")
    hidden_names = list(
        dict.fromkeys(who.name for who in (logged.who, *logged.targets) if who and who.hidden)
    )
    if hidden_names and logged.is_concealed:
        verb = "is" if len(hidden_names) == 1 else "are"
        lines.append(f"Only GMs see this, because {escape(listed(hidden_names, most=2))} {verb} hidden.")
    if logged.also_plays_in:
        lines.append(default_campaign_line(logged))
    return lines


def default_campaign_line(logged: LogEntry) -> str:
    """Warns that the roll counts in the default campaign, though its character plays in others."""
    other_campaigns = listed(logged.also_plays_in, "or", most=3)
    return f"Rolled in the default campaign, not in {escape(other_campaigns)}."


def footer(logged: LogEntry, view: RollView | None) -> str:
    """Returns the small print: any cautions, the chance, who rolled, and where the roll is logged."""
    parts = []
    if isinstance(logged.roll, DiceRoll):
        parts += dice.cautions(logged.roll)
    if view:
        parts += _game_small_print(logged, view)
    if logged.who and logged.actor_name and logged.who.owner_id != logged.actor_id:
        parts.append(f"rolled by {logged.actor_name}")
    if logged.is_concealed:
        parts.append(logged.visibility)
    elif logged.visibility != "public":
        parts.append("revealed")
    if logged.campaign:
        parts.append(logged.campaign)
    if logged.number:
        parts.append(f"#{logged.number}")
    return dotted(*parts)


def _game_small_print(logged: LogEntry, view: RollView) -> list[str]:
    parts = []
    if not view.dice_shown:
        parts.append("dice hidden")
    if view.chance is not None:
        parts.append(_chance_text(view, percent(view.chance)))
    if not logged.who:
        parts.append("no sheet")
    return parts


def _chance_text(view: RollView, chance: str) -> str:
    if isinstance(view, ActionView):
        return actions.chance_text(view, chance)
    return WORDING[view.type].chance_text(view, chance)

"""The card that reminds a channel of what is still open."""

from bot.records.reminders import Overdue, Reminder
from bot.text.names import listed
from bot.ui.card import SACRIFICE, Card, pinging
from bot.ui.fights import Act
from bot.ui.text import brief, dotted, name

_LONGEST_LINE = 200  # of the text above the card, before its mentions


def reminder_card(reminder: Reminder) -> Card:
    """Returns the card, which mentions whoever must act."""
    awaited = [_awaited(one) for one in reminder.overdue]
    card = Card(
        "Still waiting",
        [dotted(text, _since(reminder, one)) for text, one in zip(awaited, reminder.overdue, strict=True)],
        SACRIFICE,
        reminder.campaign,
        content=brief(f"Still waiting: {'; '.join(awaited)}", _LONGEST_LINE),
        buttons=[Act(reminder.campaign_id).button("Act", "primary")],
        overflow="Act has the rest.",
    )
    player_ids = [who.owner_id for one in reminder.overdue for who in one.awaited]
    return pinging(card, player_ids, reminder.gms)


def _awaited(overdue: Overdue) -> str:
    names = listed((name(who) for who in overdue.awaited), most=4)
    if overdue.kind == "request":
        return f"A roll from {names}"
    if overdue.kind == "defend":
        return f"Defend, from {names}"
    if overdue.awaited:
        return f"{names}'s turn"
    return "A GM's **Next**, for the fight to go on"


def _since(reminder: Reminder, overdue: Overdue) -> str:
    """Says when it began, with a link to its card if that is known."""
    when = f"<t:{overdue.since}:R>"
    if overdue.message_id is None:
        return when
    link = f"https://discord.com/channels/{reminder.server_id}/{overdue.channel_id}/{overdue.message_id}"
    return dotted(when, f"[#{overdue.number}]({link})")

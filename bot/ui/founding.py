"""Start a campaign: its button and form, and the new campaign's card."""

from bot import limits
from bot.records.log import LogEntry
from bot.records.views import CampaignView
from bot.rules.sheets import System
from bot.ui import receipts
from bot.ui.card import SUCCESS, Box, Card, Form, FormSelect, Option
from bot.ui.controls import CANCEL, Control
from bot.ui.games import WORDING
from bot.ui.headlines import headline
from bot.ui.making.controls import MAKE_CHARACTER, MAKE_NPC
from bot.ui.text import bold, escape

NAME_BOX = "name"
GAME_MENU = "game"
_SEVERAL_GAMES = "several"


class StartCampaign(Control, word="start"):
    """Opens the form that starts a campaign in this channel."""

    leaving_id: int = 0  # the campaign that the caller has agreed to take the channel from
    game: str = ""  # as chosen in a form that was refused


class FoundCampaign(Control, word="found"):
    """Submits the form that starts a campaign."""

    leaving_id: int


START_CAMPAIGN = StartCampaign().button("Start a campaign")


def form(tap: StartCampaign, name: str) -> Form:
    """Returns the form that asks for a campaign's name and game."""
    games = {str(system): wording.title for system, wording in WORDING.items()}
    games[_SEVERAL_GAMES] = "Several, or not sure yet"
    options = [Option(label, value, chosen=value == tap.game) for value, label in games.items()]
    fields: list[Box | FormSelect] = [
        Box(NAME_BOX, "Its name", name, longest=limits.NAME),
        FormSelect(GAME_MENU, "Its game", options),
    ]
    return FoundCampaign(tap.leaving_id).form("Start a campaign in this channel", fields, opened_by=tap)


def in_use_card(current: CampaignView, tap: StartCampaign) -> Card:
    """Returns the question that comes before a new campaign takes a channel from the one that it plays."""
    if current.is_default:
        title = "Play has begun without a campaign"
        lines = [
            "This channel plays the server's default campaign, which has characters. You can go on with it.",
            "A new campaign begins empty. Players bring their sheets over with `/sheet use`, and the "
            "default campaign keeps its NPCs and its log.",
        ]
    else:
        title = f"This channel already plays {escape(current.name)}"
        lines = [
            "To run another campaign beside it, use `/help` in another channel.",
            f"A new one here takes this channel from {bold(current.name)}, which keeps its party and its "
            "log. `/campaign bind` brings it back.",
        ]
    go_on = StartCampaign(current.id, tap.game).button("Start a new one here")
    return Card(title, lines, buttons=[go_on, CANCEL], private=True)


def founded_card(logged: LogEntry, game: System | None) -> Card:
    """Returns a new campaign's card, which tells its players and its GM what to do next."""
    what = "It plays"
    if game:
        what = f"It plays {WORDING[game].title}"
    lines = [
        f"{what} here, with {bold(logged.member_name or 'Someone')} as GM.",
        "",
        "**Players:** tap **Make a character**, or bring a sheet that you have with `/sheet use`.",
        "**GM:** tap **Make an NPC** for the first opponent. Then `/play` asks the party for rolls, and "
        "`/fight start` begins a fight.",
    ]
    return Card(
        headline(logged), lines, SUCCESS, receipts.entry_footer(logged), buttons=[MAKE_CHARACTER, MAKE_NPC]
    )

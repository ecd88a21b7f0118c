"""The registry of each game's wording. Shared cards look a game up here, and never branch on which it is."""

from bot.ui.games import degree, effort, flux

# /help and the card of house rules list the games in this order.
WORDING = {wording.system: wording for wording in (flux.WORDING, degree.WORDING, effort.WORDING)}

"""The registry of games. Shared use cases look a game up here, and never branch on which it is."""

from bot.play.games import degree, effort, flux

GAMES = {game.system: game for game in (flux.GAME, degree.GAME, effort.GAME)}

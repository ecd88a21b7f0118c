"""Flux: its checks, contests, actions, requests and panel."""

from bot.play.games.flux import actions, chains, panel, requests, rolls
from bot.play.games.game import Game
from bot.records.flux import FluxActionOptions, FluxOptions

GAME = Game(
    system="flux",
    commands={FluxOptions: rolls.CHECK_OR_CONTEST, FluxActionOptions: actions.ACTION},
    options_of_answer=requests.options_of_answer,
    settle_held_roll=rolls.settle_held,
    actions=actions.RULES,
    roll_initiative=actions.roll_initiative,
    plain_attack=FluxActionOptions(),
    offer_rolls=panel.offer_rolls,
    offer_choices=panel.offer_choices,
    offer_requests=panel.offer_requests,
    spend_action=chains.spend_action,
)

"""Flux: its checks, contests, attacks, requests and panel."""

from bot.play.games.flux import attacks, chains, panel, requests, rolls
from bot.play.games.game import Game
from bot.records.flux import FluxAttackOptions, FluxOptions

GAME = Game(
    system="flux",
    commands={FluxOptions: rolls.CHECK_OR_CONTEST, FluxAttackOptions: attacks.ATTACK},
    options_of_answer=requests.options_of_answer,
    settle_held_roll=rolls.settle_held,
    conclude_exchange_later=attacks.conclude_later,
    roll_initiative=attacks.roll_initiative,
    plain_attack=FluxAttackOptions(),
    offer_rolls=panel.offer_rolls,
    offer_choices=panel.offer_choices,
    offer_requests=panel.offer_requests,
    spend_action=chains.spend_action,
)

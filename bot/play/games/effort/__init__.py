"""Effort: its rolls, saves, attacks, requests and panel."""

from bot.play.games.effort import attacks, initiative, panel, requests, rolls
from bot.play.games.game import Game
from bot.records.effort import EffortAttackOptions, EffortOptions

GAME = Game(
    system="effort",
    commands={EffortOptions: rolls.ROLL_OR_SAVE, EffortAttackOptions: attacks.ATTACK},
    options_of_answer=requests.options_of_answer,
    settle_held_roll=rolls.settle_held,
    conclude_exchange_later=attacks.conclude_later,
    roll_initiative=initiative.starting_place,
    plain_attack=EffortAttackOptions(),
    offer_rolls=panel.offer_rolls,
    offer_choices=panel.offer_choices,
    offer_requests=panel.offer_requests,
    ask_for_initiative=initiative.ask_for_it,
    is_still_asked=requests.is_still_asked,
)

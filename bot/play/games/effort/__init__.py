"""Effort: its rolls, saves, actions, requests and panel."""

from bot.play.games.effort import actions, initiative, panel, requests, rolls
from bot.play.games.game import Game
from bot.records.effort import EffortActionOptions, EffortOptions

GAME = Game(
    system="effort",
    commands={EffortOptions: rolls.ROLL_OR_SAVE, EffortActionOptions: actions.ACTION},
    options_of_answer=requests.options_of_answer,
    settle_held_roll=rolls.settle_held,
    actions=actions.RULES,
    roll_initiative=initiative.starting_place,
    plain_attack=EffortActionOptions(),
    offer_rolls=panel.offer_rolls,
    offer_choices=panel.offer_choices,
    offer_requests=panel.offer_requests,
    ask_for_initiative=initiative.ask_for_it,
    is_still_asked=requests.is_still_asked,
)

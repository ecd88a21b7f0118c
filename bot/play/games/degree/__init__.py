"""Degree: its tests, contests, actions, requests and panel."""

from bot.play.games.degree import actions, panel, requests, rolls
from bot.play.games.game import Game
from bot.records.degree import DegreeActionOptions, DegreeContestOptions, DegreeTestOptions

GAME = Game(
    system="degree",
    commands={
        DegreeTestOptions: rolls.TEST,
        DegreeContestOptions: actions.CONTEST_OR_ACTION,
        DegreeActionOptions: actions.CONTEST_OR_ACTION,
    },
    options_of_answer=requests.options_of_answer,
    settle_held_roll=rolls.settle_held,
    actions=actions.RULES,
    roll_initiative=actions.roll_initiative,
    plain_attack=DegreeActionOptions(),
    offer_rolls=panel.offer_rolls,
    offer_choices=panel.offer_choices,
    offer_requests=panel.offer_requests,
)

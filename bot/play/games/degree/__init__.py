"""Degree: its tests, contests, attacks, requests and panel."""

from bot.play.games.degree import attacks, panel, requests, rolls
from bot.play.games.game import Game
from bot.records.degree import DegreeAttackOptions, DegreeContestOptions, DegreeTestOptions

GAME = Game(
    system="degree",
    commands={
        DegreeTestOptions: rolls.TEST,
        DegreeContestOptions: attacks.CONTEST_OR_ATTACK,
        DegreeAttackOptions: attacks.CONTEST_OR_ATTACK,
    },
    options_of_answer=requests.options_of_answer,
    settle_held_roll=rolls.settle_held,
    conclude_exchange_later=attacks.conclude_later,
    roll_initiative=attacks.roll_initiative,
    plain_attack=DegreeAttackOptions(),
    offer_rolls=panel.offer_rolls,
    offer_choices=panel.offer_choices,
    offer_requests=panel.offer_requests,
)

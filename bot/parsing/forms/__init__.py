"""Describes each game's forms, and reads what was typed and picked in them. Nothing here guesses."""

from bot.parsing.forms import degree, effort, flux
from bot.parsing.forms.fields import GameForms, Starter
from bot.rules.sheets import System

FORMS: dict[System, GameForms] = {"flux": flux.FORMS, "degree": degree.FORMS, "effort": effort.FORMS}


def starter_of(system: System, *, npc: bool) -> Starter:
    if npc:
        return FORMS[system].npc_starter
    return FORMS[system].starter

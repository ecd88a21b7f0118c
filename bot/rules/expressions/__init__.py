"""Reads and rolls the one language of `/roll`, formulas on sheets, weapon damage and Flux's Power Levels.

A name that is imported as itself is for the bot alone: `__all__` is the supported API.
"""

from bot.rules.expressions.cautions import Caution as Caution
from bot.rules.expressions.cautions import cautions as cautions
from bot.rules.expressions.cautions import not_added as not_added
from bot.rules.expressions.evaluate import check, roll, value
from bot.rules.expressions.evaluate import roll_all as roll_all
from bot.rules.expressions.parser import RollLine as RollLine
from bot.rules.expressions.parser import parse
from bot.rules.expressions.parser import parse_lines as parse_lines
from bot.rules.expressions.parser import parse_resolved_formula as parse_resolved_formula
from bot.rules.expressions.results import Rolled, RolledDice, StatValue
from bot.rules.expressions.results import RolledPart as RolledPart
from bot.rules.expressions.results import TermLabel as TermLabel
from bot.rules.expressions.stat_names import UnknownStat
from bot.rules.expressions.tree import Expression

__all__ = [
    "Expression",
    "Rolled",
    "RolledDice",
    "StatValue",
    "UnknownStat",
    "check",
    "parse",
    "roll",
    "value",
]

"""The one language of `/roll`, formulas on sheets, weapon damage and Flux's Power Levels."""

from bot.rules.expressions.cautions import Caution, cautions, not_added
from bot.rules.expressions.evaluate import check, roll, roll_all, value
from bot.rules.expressions.parser import Line, parse, parse_lines
from bot.rules.expressions.results import Rolled, RolledDice, StatValue
from bot.rules.expressions.stat_names import UnknownStat
from bot.rules.expressions.tree import Expression

__all__ = [
    "Caution",
    "Expression",
    "Line",
    "Rolled",
    "RolledDice",
    "StatValue",
    "UnknownStat",
    "cautions",
    "check",
    "not_added",
    "parse",
    "parse_lines",
    "roll",
    "roll_all",
    "value",
]

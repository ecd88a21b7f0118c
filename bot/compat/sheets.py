"""Parts of the first release's stats grammar that nothing else uses."""

from bot.errors import Refusal
from bot.rules.sheets.grammar import bare_keyword, entry_name
from bot.rules.sheets.headings import LONE_NUMBER
from bot.text.names import fold, valid_name


def after_keyword(heading: str, keyword: str) -> str | None:
    first, _, rest = bare_keyword(heading).partition(" ")
    return rest if fold(first) == keyword else None


def stat_name(text: str, also_barred: str = "") -> str:
    if LONE_NUMBER.search(valid_name(text)):
        raise Refusal("There is a number inside the name. Is a comma missing between two entries?")
    return entry_name(text, also_barred)

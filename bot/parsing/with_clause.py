"""Reads what follows `with` in an entry, which must name something on the sheet."""

from collections.abc import Sequence

from bot.errors import Refusal
from bot.rules.sheets.with_names import NamePair, WithNames
from bot.text.names import by_fold, did_you_mean, fold, quoted


def read_one_name(text: str, names: Sequence[str], what: str) -> str | None:
    """Returns the name as the sheet spells it, or None for `with nothing`. `what` is such as "a stat"."""
    name = by_fold(names).get(fold(text))
    if name is None and fold(text) != "nothing":
        hint = did_you_mean(text, names) or " Add it too."
        raise Refusal(f"After “with” comes {what} from this sheet, and {quoted(text)} is not one.{hint}")
    return name


def read_two_names(text: str, names: WithNames, example: str) -> NamePair:
    """Reads text such as `Agility and Picks`, or either name alone. `example` shows how to add them."""
    first = names.first_kind
    second = names.second_kind
    readings = names.readings(fold(text)) or names.readings(fold(text).replace(" & ", " and "))
    if len(readings) > 1:
        raise Refusal(f"{quoted(text)} can be read two ways. Put {first} or {second} before each name.")
    if readings:
        return readings.pop()
    if fold(text) == "nothing":
        return None, None
    hint = did_you_mean(_first_unknown(text, names), names.all_names()) or f" Add them too, as in {example}."
    raise Refusal(
        f"After “with” come one {first}, one {second} or both from this sheet, "
        f"and {quoted(text)} is not that.{hint}"
    )


def _first_unknown(text: str, names: WithNames) -> str:
    for part in fold(text).split(" and "):
        if not names.readings(part):
            return part
    return ""

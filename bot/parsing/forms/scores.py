"""Asks for a new character's name and scores in one form, and reads them.

A form has five fields, and each costs a touch, so a box takes a group of scores: `3 0 -2`.
"""

from collections.abc import Mapping

from bot.errors import Refusal
from bot.parsing.forms.fields import NAME, Field, Filled, Group, Starter
from bot.text.names import listed, quoted
from bot.text.numbers import number_within, plain


def name_field(name: str) -> Field:
    return Field(NAME, "Name", name)


def score_fields(starter: Starter, scores: Mapping[str, int]) -> list[Field]:
    """Returns a box for each group. One whose scores are not set is empty, so nothing need be deleted."""
    fields = []
    for group in starter.groups:
        example = " ".join(str(score) for score in group.defaults.values())
        start = " ".join(str(scores[name]) for name in group.defaults)
        if start == example:
            start = ""
        label = group.key
        if group.title:
            label = f"{group.title}: {label}"
        fields.append(Field(group.key, label, start, example, starter.hint, required=False))
    return fields


def read_scores(starter: Starter, filled: Filled) -> dict[str, int]:
    """Returns every score. Those of an empty box have their defaults."""
    scores = starter.defaults
    for group in starter.groups:
        text = plain(filled.get(group.key, ""))
        if text:
            scores |= _read_group(starter, group, text)
    return scores


def _read_group(starter: Starter, group: Group, text: str) -> dict[str, int]:
    numbers = _split(text)
    if len(numbers) != len(group.defaults):
        raise Refusal(
            f"Type one number each for {listed(group.defaults)}, with spaces between, not {quoted(text)}. "
            "Or leave that box empty."
        )
    scores = {}
    for name, typed in zip(group.defaults, numbers, strict=True):
        if starter.lowest >= 0 and typed.startswith(("+", "-")):
            raise Refusal(f"{quoted(typed)} looks like a modifier. Type the score of {name}, with no sign.")
        scores[name] = number_within(typed, starter.lowest, starter.highest, name)
    return scores


def _split(text: str) -> list[str]:
    """Cuts the text into numbers. Where it has spaces, a comma between digits marks thousands."""
    text = text.replace("/", " ").replace(";", " ")
    if " " not in text:
        text = text.replace(",", " ")
    words = [word.strip(",") for word in text.split()]
    return [word for word in words if word]

"""Turns a game's fields into a form, and hands back what was typed in one that is refused."""

from collections.abc import Sequence

from bot.parsing.forms.fields import NOTHING, Field, Filled
from bot.ui.card import Box, Form, FormSelect, Option
from bot.ui.controls import Control
from bot.ui.sizes import OPTION_VALUE, OPTIONS
from bot.ui.text import length

_LIST_SIZES = range(2, 11)  # that Discord allows


def form(title: str, fields: Sequence[Field], submit: Control, opened_by: Control, typed: Filled) -> Form:
    """Returns the form. Each field starts with what was `typed` in it before a refusal, if anything was."""
    drawn = [_box_or_select(field, typed.get(field.key, field.start)) for field in fields]
    return submit.form(title, drawn, opened_by=opened_by)


def as_text(filled: Filled) -> str:
    """Writes a line for each field, for a refusal to hand back."""
    return "\n".join(f"{key}: {' '.join(text.split())}".rstrip() for key, text in filled.items())


def handed_back(written: str) -> dict[str, str]:
    """Returns the fields in a text that `as_text` wrote."""
    filled = {}
    for line in written.split("\n"):
        key, _, text = line.partition(":")
        filled[key] = text.strip()
    return filled


def _box_or_select(field: Field, start: str) -> Box | FormSelect:
    """Returns a field as Discord can show it. A form's select has no pages, so a long one is a box."""
    values = [choice.value for choice in field.choices]
    if 0 < len(values) <= OPTIONS and max(map(length, values)) <= OPTION_VALUE:
        options = [
            Option(choice.label, choice.value, chosen=choice.value == start) for choice in field.choices
        ]
        is_list = field.is_list and len(options) in _LIST_SIZES
        return FormSelect(field.key, field.label, options, field.required, field.hint, is_list)
    hint = field.hint
    if values:
        hint = "Type its name as the sheet has it"
    if values and start == NOTHING:
        start = ""
    return Box(
        field.key, field.label, start, field.example, field.required, has_lines=field.is_long, hint=hint
    )

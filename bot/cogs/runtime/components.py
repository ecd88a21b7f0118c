"""Turns a card's buttons and selects into discord.py's views.

Each view is stopped at once, so that discord.py keeps nothing: a tap is answered from its id alone.
"""

from itertools import count
from typing import Any

import discord

from bot.ui.card import Box, Button, Card, FormSelect, Option, Row, Select
from bot.ui.controls import custom_id
from bot.ui.text import clip

_BUTTONS_IN_A_ROW = 5
# In characters.
_BUTTON_LABEL = 80
_OPTION_TEXT = 100
_PLACEHOLDER = 150
_EXAMPLE = 100

# The demo's page shows what was last picked in a select for as long as its id stays, whatever the bot has
# chosen since. So each drawing has new ids, above those that Discord gives the other components.
_SELECT_IDS = range(1_000_000, 2**31)
_selects_drawn = count()


def view(card: Card) -> discord.ui.View | None:
    """Returns the card's rows and then its buttons, or None if it has neither."""
    rows = list(card.rows)
    for start in range(0, len(card.buttons), _BUTTONS_IN_A_ROW):
        rows.append(card.buttons[start : start + _BUTTONS_IN_A_ROW])
    if not rows:
        return None
    built = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in _items(row):
            item.row = number
            built.add_item(item)
    built.stop()
    return built


def layout_view(card: Card) -> discord.ui.LayoutView:
    """Returns a card of blocks as Discord's Components V2, which can put text between rows."""
    parts: list[discord.ui.Item[Any]] = []
    for block in card.blocks:
        if isinstance(block, str):
            parts.append(discord.ui.TextDisplay(block))
        else:
            parts.append(discord.ui.ActionRow(*_items(block)))
    built = discord.ui.LayoutView(timeout=None)
    built.add_item(discord.ui.Container(*parts, accent_colour=card.colour))
    built.stop()
    return built


def form_field(field: Box | FormSelect) -> discord.ui.Item[Any]:
    """Returns a form's box or select."""
    if isinstance(field, FormSelect) and field.is_list:
        listed = [
            discord.RadioGroupOption(
                label=clip(option.label, _OPTION_TEXT), value=option.value, default=option.chosen
            )
            for option in field.options
        ]
        return discord.ui.RadioGroup(custom_id=field.name, options=listed, required=field.required)
    if isinstance(field, FormSelect):
        options = [_option(option) for option in field.options]
        return discord.ui.Select(custom_id=field.name, options=options, required=field.required)
    return discord.ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.has_lines else discord.TextStyle.short,
        default=field.text or None,
        placeholder=clip(field.example, _EXAMPLE) or None,
        required=field.required,
        max_length=field.longest,
    )


def _items(row: Row) -> list[discord.ui.Item[Any]]:
    if isinstance(row, Select):
        return [_select(row)]
    return [_button(button) for button in row]


def _button(button: Button) -> discord.ui.Button[Any]:
    return discord.ui.Button(
        label=clip(button.label, _BUTTON_LABEL),
        custom_id=custom_id(button.action, button.ids),
        style=discord.ButtonStyle[button.style],
    )


def _select(select: Select) -> discord.ui.Select[Any]:
    return discord.ui.Select(
        id=_SELECT_IDS[next(_selects_drawn) % len(_SELECT_IDS)],
        custom_id=custom_id(select.action, select.ids),
        placeholder=clip(select.placeholder, _PLACEHOLDER),
        options=[_option(option) for option in select.options],
        max_values=min(select.most, len(select.options)),
    )


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(option.label, _OPTION_TEXT),
        value=option.value,
        description=clip(option.description, _OPTION_TEXT) or None,
        default=option.chosen,
    )

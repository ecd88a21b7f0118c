"""Shows private cards of blocks that take each other's place, and the forms that they open."""

from dataclasses import replace

from bot.cogs.runtime.answer import Answer
from bot.ui.card import Card
from bot.ui.controls import Control
from bot.ui.making import forms


def can_replace(answer: Answer) -> bool:
    """Says whether the tap or form came from a private card of blocks, which another can replace."""
    pressed = answer.interaction.message
    return pressed is not None and pressed.flags.ephemeral and pressed.flags.components_v2


def in_place(answer: Answer, card: Card) -> Card:
    """Has the card replace the one that was tapped, if it can."""
    return replace(card, replaces=can_replace(answer))


def take_form(answer: Answer, opened_by: Control) -> dict[str, str]:
    """Returns a form's fields. If anything then goes wrong, they come back with a button that reopens it."""
    filled = answer.filled
    answer.keep_form(forms.as_text(filled), opened_by)
    return filled


def typed_before(answer: Answer) -> dict[str, str]:
    """Returns the fields that the tapped refusal handed back, or none if something else was tapped."""
    return forms.handed_back(answer.shown_text or "")

"""What a new character's card says of who is in play."""

from dataclasses import replace

from bot.records.log import CharacterRef
from bot.records.typed import InPlay
from bot.ui.card import Card
from bot.ui.controls import Control
from bot.ui.text import clip, name


class PutInPlay(Control, word="switch"):
    """Makes a character the one that its player's commands use when they name none."""

    campaign_id: int
    sheet_id: int


def with_who_plays(cards: list[Card], playing: InPlay | None) -> list[Card]:
    """Adds to the first card a line on who is in play, and a button to switch to the new character."""
    if not playing:
        return cards
    first, *rest = cards
    buttons = list(first.buttons)
    if playing.otherwise != playing.new:
        label = clip(f"Switch to {playing.new.name}", 80)
        buttons.insert(0, PutInPlay(playing.campaign_id, playing.new.id).button(label))
    lines = [*first.lines, _who_plays_line(playing)]
    return [replace(first, lines=lines, buttons=buttons), *rest]


def _who_plays_line(playing: InPlay) -> str:
    if playing.for_rolls and playing.for_rolls == playing.otherwise:
        return f"{name(playing.for_rolls)} is in play: commands that name no character use it."
    return (
        f"{playing.system.title()} rolls that name no character {_use_or_ask(playing.for_rolls)}. "
        f"Other commands {_use_or_ask(playing.otherwise)}."
    )


def _use_or_ask(who: CharacterRef | None) -> str:
    if who is None:
        return "will ask which"
    return f"use {name(who)}"

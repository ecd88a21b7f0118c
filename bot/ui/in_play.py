"""What a new character's card says of who is in play."""

from dataclasses import replace

from bot.records.log import CharacterRef
from bot.records.typed import InPlay
from bot.ui.card import Card
from bot.ui.controls import Control
from bot.ui.text import clip, name


class PutInPlay(Control, word="switch"):
    campaign_id: int
    sheet_id: int


def with_who_plays(cards: list[Card], playing: InPlay | None) -> list[Card]:
    if not playing:
        return cards
    first, *rest = cards
    if playing.for_rolls and playing.for_rolls == playing.otherwise:
        line = f"{name(playing.for_rolls)} is in play: commands that name no character use it."
    else:
        line = (
            f"{playing.system.title()} rolls that name no character {_use(playing.for_rolls)}. "
            f"Other commands {_use(playing.otherwise)}."
        )
    switch = PutInPlay(playing.campaign_id, playing.new.id).button(clip(f"Switch to {playing.new.name}", 80))
    buttons = [] if playing.otherwise == playing.new else [switch]
    return [replace(first, lines=[*first.lines, line], buttons=[*buttons, *first.buttons]), *rest]


def _use(who: CharacterRef | None) -> str:
    return f"use {name(who)}" if who else "will ask which"

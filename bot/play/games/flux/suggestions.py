"""What autocomplete offers from a Flux sheet: each name, with a few words on it."""

from bot.play import suggestions
from bot.play.core import lookup
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.games.flux.powers import USUAL_DEFENSE
from bot.play.suggestions import Suggester
from bot.rules.sheets import FluxSheet
from bot.text.numbers import unsigned


def powers(character: Character) -> dict[str, str]:
    return {name: unsigned(level) for name, level in character.sheet(FluxSheet).levels().items()}


def defenses(table: Table, target: str | None) -> Suggester:
    """Offers the target's Power Levels. Of an NPC, a player is offered only Defense, with no number."""
    if not target:
        return suggestions.offering({})
    if lookup.find(table, target, "flux").npc and not table.is_gm:
        return suggestions.offering({USUAL_DEFENSE: ""})
    return suggestions.stats(table, target, "flux", powers)

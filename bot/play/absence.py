"""Marks a character as away while its player is absent, and as back."""

from bot.errors import Refusal
from bot.play.core import fighters, log_write, lookup, rights, state_write, waiting
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.play.panel import owed
from bot.play.panel.characters import PanelCharacters
from bot.records.log import LogEntry


def set_away(table: Table, typed: str | None, away: bool) -> LogEntry:
    """Marks a character as away, so that turns pass it by, or as back."""
    character = lookup.find(table, typed)
    rights.require_may_change(table, character, "mark it away or back")
    if away and character.condition.away:
        raise Refusal(f"{character.name} is already away. The back option returns it.")
    if not away and not character.condition.away:
        raise Refusal(f"{character.name} is not away.")
    if away and not table.is_gm:
        _require_nothing_to_dodge(table, character)
    state_write.set_condition(table, character, character.condition.replace(away=away))
    return log_write.log(table, "away", character)


def _require_nothing_to_dodge(table: Table, character: Character) -> None:
    """Refuses an owner whose character would escape a fight, a bleed or a roll by going away."""
    if fighters.is_member(table, character):
        raise Refusal(f"{character.name} is in the fight, so only a GM can mark it away.")
    if any(reserve.bleed for reserve in character.condition.hurt_reserves(character.row.sheet)):
        raise Refusal(f"{character.name} is bleeding, so only a GM can mark it away.")
    waiting.require_settled(table, character)
    for debt in owed.entries(table, PanelCharacters(table)):
        if character.who in debt.asked:
            raise Refusal(
                f"{character.name} owes a roll or a choice for #{debt.logged.number}, so only a GM can mark "
                "it away. /play has its button."
            )

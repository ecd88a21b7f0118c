"""Settles which of a player's characters is in play, once they have made another."""

from collections.abc import Iterable

from sqlalchemy import select

from bot.errors import Refusal
from bot.play.core import fighters, log_write, lookup, rights, state_write
from bot.play.core.character import EXISTS, Character
from bot.play.core.table import Table
from bot.records.changes import PartyPlace
from bot.records.log import CharacterRef, LogEntry
from bot.records.typed import InPlay
from bot.rules.sheets import System
from bot.store.models import SheetRow


def keep_usual(table: Table, system: System) -> None:
    """Keeps the caller's only character of that game here in play, as if they had chosen it.

    Call it before they make another sheet, which would otherwise leave them with no usual character.
    """
    character = _only_candidate(table, system)
    if character is None or lookup.is_example(character):
        return
    if character.in_party and not character.was_chosen:
        state_write.make_usual(table, character)


def set_examples_aside(table: Table, arrived: Iterable[Character]) -> None:
    """Takes a player's examples out of the party, once a real character of theirs has arrived in it.

    Otherwise every request and fight would take them in.
    """
    real = [character for character in arrived if character.in_party and not lookup.is_example(character)]
    for owner_id in {character.row.owner_id for character in real}:
        if owner_id:
            _take_examples_out(table, owner_id)


def _take_examples_out(table: Table, owner_id: int) -> None:
    for example in lookup.examples_of(table, owner_id):
        if example.in_party and not fighters.is_member(table, example):
            state_write.set_place(table, example, PartyPlace(in_party=False))


def first_to_roll(own: Iterable[Character]) -> list[Character]:
    """Returns a player's characters in the order in which they answer a request: the one in play first."""

    def rank(character: Character) -> tuple[bool, bool, int, int]:
        chosen_in = 0
        if character.membership and character.membership.chosen_in:
            chosen_in = character.membership.chosen_in
        return lookup.is_example(character), not character.was_chosen, -chosen_in, character.row.id

    return sorted(own, key=rank)


def after_creating(table: Table, sheet_id: int) -> InPlay | None:
    """Returns which of the caller's characters are in play now that they have made that sheet.

    Returns None for an NPC, and for a player's only sheet.
    """
    made = lookup.by_id(table, sheet_id)
    if made.npc or not _owns_another_sheet(table, sheet_id):
        return None
    for_its_game = _who_is_in_play(table, made.row.system)
    for_any_game = _who_is_in_play(table, None)
    return InPlay(table.campaign.id, made.who, made.row.system, for_its_game, for_any_game)


def switch(table: Table, campaign_id: int, sheet_id: int) -> LogEntry:
    """Puts one of the caller's own characters in play, for the button on a new sheet's card."""
    table.switch_campaign(campaign_id)
    character = lookup.by_id(table, sheet_id)
    if not rights.owns(table, character):
        raise Refusal(f"That button chooses among your own sheets, and {character.name} is not one.")
    if character.was_chosen:
        usual = lookup.usual(table, None)
        if usual and usual.row is character.row:
            raise Refusal(f"{character.name} is already in play. /sheet use chooses another.")
    state_write.make_usual(table, character)
    return log_write.log(table, "use", character)


def _owns_another_sheet(table: Table, sheet_id: int) -> bool:
    others = select(SheetRow.id).where(
        SheetRow.server_id == table.caller.server_id,
        SheetRow.owner_id == table.caller.user_id,
        SheetRow.id != sheet_id,
        EXISTS,
    )
    return table.session.scalar(others.limit(1)) is not None


def _only_candidate(table: Table, system: System | None) -> Character | None:
    """Returns the character that a command with no name would use, or None if there are none or several."""
    candidates = lookup.candidates(table, system, most=2)
    if len(candidates) == 1:
        return candidates[0]
    return None


def _who_is_in_play(table: Table, system: System | None) -> CharacterRef | None:
    character = _only_candidate(table, system)
    return character.who if character else None

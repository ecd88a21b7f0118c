"""Puts what a JSON file holds through the rules for typed input, since anyone can edit a file."""

import re
from typing import TypeVar

from bot import limits
from bot.errors import Refusal
from bot.files.checks import shown
from bot.parsing.editing import checked
from bot.parsing.grammar import BadStat
from bot.records.transfer import CharacterData, FormerMember, Member, SavedData
from bot.rules import effort, pools, reserves
from bot.rules.condition import Condition, Loss
from bot.rules.sheets import Sheet, character_name
from bot.text.names import fold, tidy, valid_name, valid_note
from bot.text.numbers import within

AnyCharacter = TypeVar("AnyCharacter", bound=CharacterData)

_DISCORD_ID = re.compile("[1-9][0-9]{16,18}")
# Play sets no bound of its own on these, so they are far past anything it reaches.
_MAX_COUNT = 1_000_000
_MAX_LOSSES = 1_000


def character(found: AnyCharacter) -> AnyCharacter:
    if found.hidden and not found.npc:
        raise Refusal("Only an NPC can be hidden. Make npc true, or hidden false.")
    return found.replace(name=character_name(found.name), sheet=_sheet(found.sheet))


def member(found: Member) -> Member:
    if found.owner is not None:
        check_user_id(found.owner)
    found = character(found)
    return found.replace(condition=_condition(found.condition).with_maximums(found.sheet))


def former_member(found: FormerMember) -> FormerMember:
    check_user_id(found.owner)
    return found.replace(name=character_name(found.name), condition=_condition(found.condition))


def saved_roll(found: SavedData) -> SavedData:
    for person in found.people:
        check_user_id(person)
    _check_text(found.options)
    return found.replace(name=valid_name(found.name), note=valid_note(found.note))


def check_user_id(text: str) -> None:
    if not (_DISCORD_ID.fullmatch(text) and int(text) < 2**63):
        raise Refusal(f"{shown(text)} is not a Discord user id. Mend it, or leave it out.")


def _sheet(sheet: Sheet) -> Sheet:
    # Counted first, because printing a vast sheet as stats is slow.
    if sum(len(section) for _, section in sheet if isinstance(section, dict)) > limits.SHEET_ENTRIES:
        raise Refusal(f"A sheet holds at most {limits.SHEET_ENTRIES} entries. Leave some out.")
    try:
        return checked(sheet)
    except BadStat as bad:
        raise Refusal(f"{shown(' '.join(bad.stat))}: {bad.why}") from None


def _condition(condition: Condition) -> Condition:
    """Only the first release's fields are named here. Later ones carry their bounds on the model."""
    _check_text(condition.model_dump())
    within(condition.tags, 0, effort.MAX_TAGS, "Supernal tags")
    within(condition.chain.actions, 0, _MAX_COUNT, "The chain's actions")
    for effect, rounds in condition.effects.items():
        if rounds is not None:
            within(rounds, 1, _MAX_COUNT, f"The rounds of {effect}")
    return condition.replace(losses=_losses(condition.losses))


def _losses(losses: dict[str, Loss]) -> dict[str, Loss]:
    within(len(losses), 0, _MAX_LOSSES, "The number of losses")
    folded: dict[str, Loss] = {}
    for attribute, loss in losses.items():
        key = fold(attribute)
        if not key or key in folded:
            raise Refusal(
                f"Each loss needs an attribute of its own, and {shown(attribute)} isn't. Remove it."
            )
        within(loss.lost, 0, pools.MAX_AMOUNT, f"The reserve lost from {shown(attribute)}")
        within(loss.bleed, 0, reserves.MAX_AMOUNT, f"The bleed on {shown(attribute)}")
        within(loss.maximum or 0, 0, pools.MAX_AMOUNT, f"The maximum of {shown(attribute)}")
        folded[key] = loss
    return {key: loss for key, loss in folded.items() if loss.lost or loss.bleed}


def _check_text(value: object) -> None:
    """A control character in any name would break every card that shows it."""
    if isinstance(value, str):
        tidy(value)
    elif isinstance(value, dict | list | tuple):
        for part in value.items() if isinstance(value, dict) else value:
            _check_text(part)

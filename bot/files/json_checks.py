"""Puts what a JSON file holds through the rules for typed input, since anyone can edit a file."""

import re
from typing import TypeVar

from bot.errors import Refusal
from bot.files.checks import shown
from bot.parsing.editing import check_entry_count, checked
from bot.parsing.grammar import BadStat
from bot.records.transfer import CharacterData, FormerMember, Member, RoleData, SavedData
from bot.rules import effort, pools, reserves
from bot.rules.condition import Condition, Loss
from bot.rules.sheets import Sheet, character_name
from bot.text.names import fold, same_name, tidy, valid_name, valid_note
from bot.text.numbers import within

AnyCharacter = TypeVar("AnyCharacter", bound=CharacterData)

_DISCORD_ID = re.compile("[1-9][0-9]{16,18}")
# Play sets no bound of its own on these, so they are far past anything it reaches.
_MAX_COUNT = 1_000_000
_MAX_LOSSES = 1_000


def checked_character(character: AnyCharacter) -> AnyCharacter:
    """Returns the character with its name and sheet as typing them would leave them, or refuses it."""
    if character.hidden and not character.npc:
        raise Refusal("Only an NPC can be hidden. Make npc true, or hidden false.")
    return character.replace(name=character_name(character.name), sheet=_checked_sheet(character.sheet))


def checked_member(member: Member) -> Member:
    """Checks a campaign's character, with its owner and its condition."""
    if member.owner is not None:
        check_user_id(member.owner)
    member = checked_character(member)
    return member.replace(condition=_checked_condition(member.condition).with_maximums(member.sheet))


def checked_former_member(former: FormerMember) -> FormerMember:
    """Checks the owner, name and condition of a character that has left the party."""
    check_user_id(former.owner)
    return former.replace(name=character_name(former.name), condition=_checked_condition(former.condition))


def checked_saved_roll(saved: SavedData) -> SavedData:
    """Checks the people and the text of a saved roll."""
    for person in saved.people:
        check_user_id(person)
    _check_text(saved.options)
    return saved.replace(name=valid_name(saved.name), note=valid_note(saved.note))


def checked_counters(counters: dict[str, int]) -> dict[str, int]:
    """Returns counters with their names tidied. Refuses two that are one name in different spellings."""
    tidied: dict[str, int] = {}
    for name, count in counters.items():
        if same_name(name, tidied):
            raise Refusal(f"{shown(name)} is there twice. Keep one.")
        tidied[valid_name(name)] = count
    return tidied


def check_role(role: RoleData) -> None:
    if not _is_discord_id(role.id):
        raise Refusal(f"{shown(role.id)} is not a Discord role id. Mend it, or leave it out.")
    _check_text(role.name)


def check_user_id(text: str) -> None:
    if not _is_discord_id(text):
        raise Refusal(f"{shown(text)} is not a Discord user id. Mend it, or leave it out.")


def _is_discord_id(text: str) -> bool:
    return bool(_DISCORD_ID.fullmatch(text)) and int(text) < 2**63


def _checked_sheet(sheet: Sheet) -> Sheet:
    # Counted first, because formatting a vast sheet as stats is slow.
    check_entry_count(sum(len(getattr(sheet, section)) for section in sheet.SECTIONS))
    try:
        return checked(sheet)
    except BadStat as bad:
        raise Refusal(f"{shown(' '.join(bad.stat))}: {bad.why}") from None


def _checked_condition(condition: Condition) -> Condition:
    """Checks the fields of a condition that don't carry their bounds on the model."""
    _check_text(condition.model_dump())
    within(condition.tags, 0, effort.MAX_TAGS, "Supernal tags")
    within(condition.chain.actions, 0, _MAX_COUNT, "The chain's actions")
    for effect, rounds in condition.effects.items():
        if rounds is not None:
            within(rounds, 1, _MAX_COUNT, f"The rounds of {effect}")
    return condition.replace(losses=_checked_losses(condition.losses))


def _checked_losses(losses: dict[str, Loss]) -> dict[str, Loss]:
    """Checks the losses, and returns those that are not empty, by folded name."""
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
    """Refuses a control character at any depth, since it would break every card that shows it."""
    if isinstance(value, str):
        tidy(value)
    elif isinstance(value, dict):
        _check_text(list(value.items()))
    elif isinstance(value, list | tuple):
        for part in value:
            _check_text(part)

"""Says who may do what to a character. Each `require_` function refuses a caller who may not."""

from collections import defaultdict
from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, select

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.log import CharacterRef
from bot.store.models import Campaign, Membership
from bot.text.names import listed

_PARTIES = (
    select(Membership.sheet_id, Campaign)
    .join(Campaign)
    .where(Membership.sheet_id.in_(bindparam("ids", expanding=True)), Membership.in_party)
)


def owns(table: Table, character: Character) -> bool:
    """Says whether the character is the caller's own."""
    return character.row.owner_id == table.caller.user_id


def plays(table: Table, who: CharacterRef) -> bool:
    """Says whether the caller plays that character. A GM may roll for anyone, but plays only the NPCs."""
    if who.npc:
        return table.is_gm
    return who.owner_id == table.caller.user_id


def tapped_for(table: Table, characters: Mapping[int, Character]) -> dict[int, Character]:
    """Returns those of the characters that a shared button acts for: the caller's, or else for a GM all."""
    own = {key: character for key, character in characters.items() if plays(table, character.who)}
    if own or not table.is_gm:
        return own
    return dict(characters)


def controls(table: Table, character: Character) -> bool:
    """Says whether the caller may act for the character: as its owner, or as a GM of its party."""
    return owns(table, character) or (table.is_gm and character.in_party)


def parties_of(table: Table, character: Character) -> list[Campaign]:
    """Returns the campaigns whose party the character is in. They are read only once."""
    if character.parties is None:
        look_up_parties(table, [character])
    assert character.parties is not None
    return character.parties


def look_up_parties(table: Table, characters: Collection[Character]) -> None:
    """Reads the parties of many characters in one query, so that checking each of them needs none."""
    sheet_ids = [character.row.id for character in characters]
    parties = defaultdict(list)
    for sheet_id, campaign in table.session.execute(_PARTIES, {"ids": sheet_ids}):
        parties[sheet_id].append(campaign)
    for character in characters:
        character.parties = parties[character.row.id]


def require_present(table: Table, character: Character) -> None:
    """Refuses a character that is neither in this campaign nor the caller's own."""
    if character.in_party or owns(table, character):
        return
    plays_in = ""
    if parties_of(table, character):
        plays_in = f"It plays in {_list_parties(table, character)}. "
    raise Refusal(
        f"{character.name} is not in the party of {table.campaign.name}. {plays_in}"
        "Its owner can bring it in with /sheet use."
    )


def require_not_elsewhere(table: Table, character: Character) -> None:
    """Refuses a character that plays in other campaigns and not in this one.

    A change made in the wrong channel would land in a campaign that nobody is watching.
    """
    if not character.in_party and parties_of(table, character):
        raise Refusal(
            f"{character.name} plays in {_list_parties(table, character)}, and this channel plays "
            f"{table.campaign.name}, so nothing was changed. Use that campaign's channel. "
            "Its owner can bring it in with /sheet use."
        )


def require_may_change(table: Table, character: Character, doing: str) -> None:
    """Refuses unless the caller may change its condition here, as damage, an effect or a counter does."""
    require_not_elsewhere(table, character)
    require_control(table, character, doing)


def require_sight(table: Table, character: Character) -> None:
    """Refuses unless the caller may see the character's numbers. Only GMs see an NPC's."""
    require_present(table, character)
    if character.npc and not table.is_gm:
        raise Refusal(f"{character.name} is an NPC, so only a GM sees its numbers. You can still target it.")


def require_control(table: Table, character: Character, doing: str) -> None:
    """Refuses all but the owner and GMs. `doing` ends the refusal: "only a GM can <doing>"."""
    require_present(table, character)
    if controls(table, character):
        return
    if character.npc:
        raise Refusal(f"{character.name} is an NPC, so only a GM can {doing}. /sheet list shows yours.")
    raise Refusal(
        f"{character.name} is someone else's, so only its owner or a GM can {doing}. /sheet list shows yours."
    )


def require_edit(table: Table, character: Character) -> None:
    """Refuses unless the caller may edit the sheet. That takes a GM of each campaign that locks it."""
    is_gm_of_its_locks = require_unlocked(table, character)
    if not is_gm_of_its_locks:
        require_control(table, character, "edit it")


def may_edit(table: Table, character: Character) -> bool:
    """Says whether `require_edit` would let the caller pass."""
    try:
        require_edit(table, character)
    except Refusal:
        return False
    return True


def require_may_give(table: Table, character: Character) -> None:
    """Refuses unless the caller may give the character to someone else."""
    _require_owner_or_admin(table, character, "give away")


def require_may_delete(table: Table, character: Character) -> None:
    """Refuses unless the caller may delete the character. A lock stops its owner, but not Manage Server."""
    _require_owner_or_admin(table, character, "delete")
    if not (character.npc or table.caller.manages_server):
        require_unlocked(table, character)


def require_unlocked_here(table: Table, character: Character) -> None:
    """Refuses a player if this campaign locks its party's sheets."""
    if table.state.rules.lock_sheets and not table.is_gm:
        raise _locked_refusal(character, table.campaign)


def require_unlocked(table: Table, character: Character) -> bool:
    """Refuses unless the caller is a GM of every campaign that locks the sheet. Says whether any does."""
    locking = [campaign for campaign in parties_of(table, character) if campaign.state.rules.lock_sheets]
    for campaign in locking:
        if not table.is_gm_of(campaign):
            raise _locked_refusal(character, campaign)
    return bool(locking)


def _list_parties(table: Table, character: Character) -> str:
    return listed((campaign.name for campaign in parties_of(table, character)), most=3)


def _locked_refusal(character: Character, campaign: Campaign) -> Refusal:
    return Refusal(
        f"{campaign.name} locks its party's sheets, so ask one of its GMs to change {character.name}."
    )


def _require_owner_or_admin(table: Table, character: Character, doing: str) -> None:
    """Refuses all but the owner and those with Manage Server, or for an NPC all but GMs.

    Being a GM is not enough to take away a player's sheet.
    """
    if character.npc:
        table.require_gm(f"{doing} an NPC")
    elif not (owns(table, character) or table.caller.manages_server):
        raise Refusal(f"Only its owner, or someone with Manage Server, can {doing} {character.name}.")

"""Who may do what to a character. Each function refuses, or returns."""

from collections import defaultdict
from collections.abc import Collection

from sqlalchemy import bindparam, select

from bot.errors import Refusal
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.store.models import Campaign, Membership
from bot.text.names import listed

_PARTIES = (
    select(Membership.sheet_id, Campaign)
    .join(Campaign)
    .where(Membership.sheet_id.in_(bindparam("ids", expanding=True)), Membership.in_party)
)


def owns(table: Table, character: Character) -> bool:
    return character.row.owner_id == table.caller.user_id


def controls(table: Table, character: Character) -> bool:
    return owns(table, character) or (table.is_gm and character.in_party)


def parties_of(table: Table, character: Character) -> list[Campaign]:
    if character.parties is None:
        look_up_parties(table, [character])
    return character.parties or []


def look_up_parties(table: Table, characters: Collection[Character]) -> None:
    """In one query, ahead of checking many characters."""
    parties = defaultdict(list)
    for sheet_id, campaign in table.session.execute(_PARTIES, {"ids": [c.row.id for c in characters]}):
        parties[sheet_id].append(campaign)
    for character in characters:
        character.parties = parties[character.row.id]


def require_present(table: Table, character: Character) -> None:
    if not character.in_party and not owns(table, character):
        others = listed((party.name for party in parties_of(table, character)), most=3)
        raise Refusal(
            f"{character.name} is not in the party of {table.campaign.name}. "
            f"{f'It plays in {others}. ' if others else ''}"
            "Its owner can bring it in with /sheet use."
        )


def require_not_elsewhere(table: Table, character: Character) -> None:
    """A change made in the wrong channel would land in a campaign that nobody is watching."""
    if not character.in_party and (others := [party.name for party in parties_of(table, character)]):
        raise Refusal(
            f"{character.name} plays in {listed(others, most=3)}, and this channel plays "
            f"{table.campaign.name}, so nothing was changed. Use that campaign's channel. "
            "Its owner can bring it in with /sheet use."
        )


def require_may_change(table: Table, character: Character, doing: str) -> None:
    """For a direct change to its condition here: damage, an effect, a counter."""
    require_not_elsewhere(table, character)
    require_control(table, character, doing)


def require_sight(table: Table, character: Character) -> None:
    require_present(table, character)
    if character.npc and not table.is_gm:
        raise Refusal(f"{character.name} is an NPC, so only a GM sees its numbers. You can still target it.")


def require_control(table: Table, character: Character, doing: str) -> None:
    """Refuses all but the owner and GMs. `doing` ends the refusal: "only a GM can <doing>"."""
    require_present(table, character)
    if not controls(table, character):
        who = "an NPC, so only a GM" if character.npc else "someone else's, so only its owner or a GM"
        raise Refusal(f"{character.name} is {who} can {doing}. /sheet list shows yours.")


def require_edit(table: Table, character: Character) -> None:
    if not require_unlocked(table, character):
        require_control(table, character, "edit it")


def require_may_give(table: Table, character: Character) -> None:
    _require_owner_or_admin(table, character, "give away")


def require_may_delete(table: Table, character: Character) -> None:
    _require_owner_or_admin(table, character, "delete")
    if not (character.npc or table.caller.manages_server):
        require_unlocked(table, character)


def require_unlocked_here(table: Table, character: Character) -> None:
    if table.state.rules.lock_sheets and not table.is_gm:
        raise _locked(character, table.campaign)


def require_unlocked(table: Table, character: Character) -> bool:
    """Refuses unless the caller is a GM of every campaign that locks the sheet. True if any does."""
    locking = [campaign for campaign in parties_of(table, character) if campaign.state.rules.lock_sheets]
    for campaign in locking:
        if not table.is_gm_of(campaign):
            raise _locked(character, campaign)
    return bool(locking)


def _locked(character: Character, campaign: Campaign) -> Refusal:
    return Refusal(
        f"{campaign.name} locks its party's sheets, so ask one of its GMs to change {character.name}."
    )


def _require_owner_or_admin(table: Table, character: Character, doing: str) -> None:
    """Being a GM is not enough to take away a player's sheet. For an NPC it is."""
    if character.npc:
        table.require_gm(f"{doing} an NPC")
    elif not (owns(table, character) or table.caller.manages_server):
        raise Refusal(f"Only its owner, or someone with Manage Server, can {doing} {character.name}.")

"""Finds the secret and blind rolls that wait for Reveal or Apply."""

from sqlalchemy import bindparam, select, text

from bot.errors import Unsettled
from bot.play.core import audiences, rights
from bot.play.core.character import Character
from bot.play.core.table import Table
from bot.records.rolls import GameRoll
from bot.store.models import WAITING, EntryRow

LISTED = 10  # older ones move up as these are settled

_NEWEST_FIRST = (
    select(EntryRow)
    .where(EntryRow.campaign_id == bindparam("campaign"), text(WAITING), EntryRow.undone_by.is_(None))
    .order_by(EntryRow.number.desc())
)
_A_PLAYERS_SECRETS = _NEWEST_FIRST.where(
    EntryRow.actor_id == bindparam("player"), EntryRow.visibility == "secret", ~EntryRow.gm_only
)
_LISTED_FOR_A_GM = _NEWEST_FIRST.where(audiences.MAY_BROWSE).limit(LISTED)
_LISTED_FOR_A_PLAYER = _A_PLAYERS_SECRETS.limit(LISTED)


def to_settle(table: Table) -> list[EntryRow]:
    """Returns the newest waiting rolls that the caller may settle: for a player, their own secret rolls."""
    if table.is_gm:
        entries = table.session.scalars(_LISTED_FOR_A_GM, table.query_keys() | audiences.browsing_keys(table))
    else:
        entries = table.session.scalars(
            _LISTED_FOR_A_PLAYER, table.query_keys() | {"player": table.caller.user_id}
        )
    return list(entries)


def with_consequences(table: Table) -> list[EntryRow]:
    """Returns every roll that still has something to deal, whoever made it."""
    entries = table.session.scalars(_NEWEST_FIRST, {"campaign": table.campaign.id})
    return [
        entry for entry in entries if isinstance(entry.detail, GameRoll) and entry.detail.has_consequences
    ]


def require_settled(table: Table, character: Character, *, campaign_id: int | None = None) -> None:
    """Refuses a character while a failed secret roll that its player made for it waits to be paid for.

    Otherwise they could go on as if it had cost nothing. A blind roll, or a GM's, holds nobody up: the
    refusal would give its result away.
    """
    if character.npc:
        return
    if campaign_id is None:
        campaign_id = table.campaign.id
    keys = {"campaign": campaign_id, "player": character.row.owner_id}
    for entry in table.session.scalars(_A_PLAYERS_SECRETS, keys).all():
        failed = isinstance(entry.detail, GameRoll) and entry.detail.costs_its_roller
        if failed and entry.sheet_id == character.row.id:
            raise Unsettled(
                f"{character.name} must first pay for the secret roll #{entry.number}. "
                "Apply does that and keeps the dice secret, and Reveal shows them too. "
                "Both are on that roll's card, and on /play.",
                subject=character.name,
                entry_id=entry.id,
            )


def require_settled_everywhere(table: Table, character: Character) -> None:
    """Refuses an owner who would delete or give away a character with an unpaid roll in any campaign."""
    if rights.owns(table, character):  # anyone else would learn of the failure
        for campaign in rights.parties_of(table, character):
            require_settled(table, character, campaign_id=campaign.id)

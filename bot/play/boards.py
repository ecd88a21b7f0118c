"""The stored half of a reserve board: where it is, and whether it is stale."""

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.play.core import log_write, lookup
from bot.play.core.table import Table
from bot.records.log import Posted
from bot.records.views import Board, Party
from bot.store.models import Campaign


def prepare(table: Table) -> Party:
    table.require_gm("post a reserve board")
    return _party(table.session, table.campaign)


def adopt(table: Table, card: Posted) -> Posted | None:
    """Makes that message the campaign's board, and returns the one it replaces."""
    table.require_gm("post a reserve board")
    campaign, old = table.campaign, _card(table.campaign)
    campaign.board_channel_id, campaign.board_message_id = card.channel_id, card.message_id
    campaign.board_lost = False
    table.party_changed = True  # the party may have changed while the board was being posted
    log_write.log(table, "board")
    return old


def place(table: Table, campaign_id: int) -> Posted | None:
    table.switch_campaign(campaign_id)
    return _card(table.campaign)


def stale(session: Session) -> list[tuple[int, int]]:
    """The server and campaign of each board whose edit is still due, as after a restart."""
    behind = Campaign.board_message_id.is_not(None), Campaign.board_due > Campaign.board_shown
    return [
        (row.server_id, row.id)
        for row in session.execute(select(Campaign.server_id, Campaign.id).where(*behind))
    ]


def current(session: Session, campaign_id: int) -> Board | None:
    campaign = session.get(Campaign, campaign_id)
    card = _card(campaign) if campaign else None
    return Board(_party(session, campaign), card, campaign.board_due) if campaign and card else None


def mark_shown(session: Session, campaign_id: int, board: Board) -> None:
    if campaign := session.get(Campaign, campaign_id):
        campaign.board_shown = max(campaign.board_shown, board.due)


def mark_lost(session: Session, campaign_id: int, board: Board, *, told: bool) -> None:
    campaign = session.get(Campaign, campaign_id)
    if campaign and _card(campaign) == board.card:
        campaign.board_channel_id = campaign.board_message_id = None
        campaign.board_lost = not told


def _party(session: Session, campaign: Campaign) -> Party:
    members = lookup.members_of(session, campaign.id)
    return Party(campaign.name, campaign.scene, [m.portrait(campaign.name) for m in members if not m.npc])


def _card(campaign: Campaign) -> Posted | None:
    if campaign.board_channel_id is None or campaign.board_message_id is None:
        return None
    return Posted(channel_id=campaign.board_channel_id, message_id=campaign.board_message_id)

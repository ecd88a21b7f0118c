"""The reserve board: a live card of the party."""

from bot.play.core import log_write, lookup, stale_cards
from bot.play.core.table import Table
from bot.play.live import live_cards
from bot.records.live import CardPlace, Live, Subject
from bot.records.log import Posted
from bot.records.views import Party


def prepare(table: Table) -> Party:
    table.require_gm("post a reserve board")
    return party(table)


def adopt(table: Table, card: Posted) -> Posted | None:
    """Makes that message the campaign's board, and returns the one it replaces."""
    table.require_gm("post a reserve board")
    old, board = place(table, table.campaign.id), Live("board", Subject(table.campaign.id))
    live_cards.save(
        table.session, table.campaign.server_id, [CardPlace(board, card.channel_id, card.message_id)]
    )
    stale_cards.mark(table)  # the party may have changed while the message was on its way
    log_write.log(table, "board")
    return old


def place(table: Table, campaign_id: int) -> Posted | None:
    table.switch_campaign(campaign_id)
    for each in live_cards.places(table.session, table.campaign.server_id, Subject(campaign_id)):
        if each.live.kind == "board" and not each.retired:
            return Posted(channel_id=each.channel_id, message_id=each.message_id)
    return None


def party(table: Table, _number: int = 0) -> Party:
    campaign = table.campaign
    members = lookup.members_of(table.session, campaign.id)
    return Party(campaign.name, campaign.state, [m.portrait(campaign.name) for m in members if not m.npc])

"""The reserve board: a live card of the party."""

from bot.play.core import log_write, lookup, stale_cards
from bot.play.core.table import Table
from bot.play.live import live_cards
from bot.records.live import CardPlace, Live, Subject
from bot.records.log import Posted
from bot.records.views import Party


def prepare(table: Table) -> Party:
    """Returns the party for a new board, if the caller may post one."""
    table.require_gm("post a reserve board")
    return party(table)


def adopt(table: Table, card: Posted) -> None:
    """Makes that message the campaign's board, in place of any other."""
    table.require_gm("post a reserve board")
    place = CardPlace(Live("board", Subject(table.campaign.id)), card.channel_id, card.message_id)
    live_cards.add(table.session, table.campaign.server_id, place)
    stale_cards.mark(table)  # the party may have changed while the message was on its way
    log_write.log(table, "board")


def party(table: Table, _number: int = 0) -> Party:
    """Returns the players' characters, as a board shows them. `LIVE_KINDS` gives every reader a number."""
    campaign = table.campaign
    members = lookup.members_of(table.session, campaign.id)
    views = [member.view(campaign.name) for member in members if not member.npc]
    return Party(campaign.name, campaign.state, views)

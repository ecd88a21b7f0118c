"""The reserve board: a live card of the party."""

from bot.play.core import log_write, lookup
from bot.play.core.table import Table
from bot.records.live import Live, Subject
from bot.records.views import Party


def require_may_post(table: Table) -> None:
    table.require_gm("post a reserve board")


def announce(table: Table) -> tuple[Party, Live]:
    """Logs a new board, and returns its party and what its card follows."""
    require_may_post(table)
    log_write.log(table, "board")
    return party(table), Live("board", Subject(table.campaign.id))


def party(table: Table, _number: int = 0) -> Party:
    """Returns the players' characters, as a board shows them. `LIVE_KINDS` gives every reader a number."""
    campaign = table.campaign
    members = lookup.members_of(table.session, campaign.id)
    views = [member.view(campaign.name) for member in members if not member.npc]
    return Party(campaign.name, campaign.state, views)

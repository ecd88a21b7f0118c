"""Takes a tap on Roll unskilled."""

from bot.errors import Refusal
from bot.play.core import lookup
from bot.play.core.table import Table
from bot.play.panel import memory
from bot.play.repeating import repeats
from bot.records.log import LogEntry
from bot.records.repeats import Repeat


def roll(table: Table, campaign_id: int, repeat: Repeat, message_id: int) -> LogEntry:
    """Makes the roll that the refusal in that message offered, once. `campaign_id` 0 is the channel's."""
    if campaign_id:
        table.switch_campaign(campaign_id)
    if not repeat.options.given().get("damage", True):
        table.require_gm("waive damage")
    roller = lookup.by_id(table, repeat.character_id)
    ticket = memory.ticket_from(message_id)
    if ticket in memory.recall(table, roller).used_tickets:
        raise Refusal(
            "That was a second tap, so only the first counted. Again, on its card, rolls once more."
        )
    logged = repeats.roll(table, repeat)
    memory.keep(table, roller, {}, used_ticket=ticket)
    return logged

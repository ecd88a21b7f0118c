"""Finds whom a card mentions when it is the GMs who must act."""

from sqlalchemy import select

from bot.play.core import log_read
from bot.play.core.table import Table
from bot.records.gms import GmMentions
from bot.store.models import Gm


def of_campaign(table: Table) -> GmMentions:
    """Returns the appointed GMs and the GM roles.

    Manage Server is no role to mention, so in the default campaign whoever started the fight is added.
    """
    campaign = table.campaign
    appointed = select(Gm.user_id).where(Gm.campaign_id == campaign.id).order_by(Gm.user_id)
    user_ids = list(table.session.scalars(appointed))
    if campaign.is_default and table.state.fight:
        start = log_read.numbered(table, table.state.fight.started_in)
        if start and start.actor_id:
            user_ids.append(start.actor_id)
    return GmMentions(tuple(user_ids), tuple(role.id for role in campaign.gm_roles))

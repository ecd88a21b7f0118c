"""Appoints and removes a campaign's GMs, by name or by a Discord role."""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot import limits
from bot.errors import Refusal
from bot.play.core import log_write
from bot.play.core.table import Table
from bot.records.gms import GmRole
from bot.records.log import LogEntry, Person
from bot.store.models import Campaign, Gm

_DOING = "appoint or remove its GMs"


def set_gm(table: Table, member: Person, remove: bool) -> LogEntry:
    """Appoints a member as a GM of this campaign, or removes them as one."""
    table.require_gm_or_admin(_DOING)
    gms = _appointed(table)
    name = table.campaign.name
    if remove:
        if member.id not in gms:
            raise Refusal(f"They are not an appointed GM of {name}. /campaign show lists its GMs.")
        _require_another_gm(table, gms)
        table.session.delete(gms[member.id])
        return log_write.log(table, "dismiss", member=member)
    if member.id in gms:
        raise Refusal(f"They are already a GM of {name}. /campaign show lists its GMs.")
    if len(gms) >= limits.GMS_PER_CAMPAIGN:
        raise Refusal(f"A campaign has at most {limits.GMS_PER_CAMPAIGN} GMs. The remove option makes room.")
    table.session.add(Gm(campaign_id=table.campaign.id, user_id=member.id))
    return log_write.log(table, "appoint", member=member)


def set_role(table: Table, role: GmRole, remove: bool) -> LogEntry:
    """Makes whoever has a role a GM of this campaign, or ends that."""
    table.require_gm_or_admin(_DOING)
    campaign = table.campaign
    others = tuple(other for other in campaign.gm_roles if other.id != role.id)
    is_appointed = others != campaign.gm_roles
    if remove:
        if not is_appointed:
            raise Refusal(f"That role makes nobody a GM of {campaign.name}. /campaign show lists its GMs.")
        _require_another_gm(table, _appointed(table))
        campaign.gm_roles = others
        return log_write.log(table, "dismiss", detail=role)
    if is_appointed:
        raise Refusal(f"That role already makes a GM of {campaign.name}. /campaign show lists its GMs.")
    if len(others) >= limits.GM_ROLES:
        raise Refusal(f"A campaign has at most {limits.GM_ROLES} GM roles. The remove option makes room.")
    campaign.gm_roles = (*others, role)
    return log_write.log(table, "appoint", detail=role)


def roles_by_server(session: Session) -> dict[int, set[GmRole]]:
    """Returns the GM roles of every server that has any, as they are stored."""
    roles: defaultdict[int, set[GmRole]] = defaultdict(set)
    statement = select(Campaign.server_id, Campaign.gm_roles).where(Campaign.gm_roles != "[]")
    for server_id, of_campaign in session.execute(statement):
        roles[server_id].update(of_campaign)
    return roles


def follow_roles(session: Session, server_id: int, roles: Mapping[int, GmRole]) -> None:
    """Renames each campaign's GM roles as the server now has them, and drops those that were deleted."""
    for campaign in session.scalars(select(Campaign).where(Campaign.server_id == server_id)):
        campaign.gm_roles = tuple(roles[role.id] for role in campaign.gm_roles if role.id in roles)


def _appointed(table: Table) -> dict[int, Gm]:
    """Returns the campaign's appointed GMs, by Discord id."""
    rows = table.session.scalars(select(Gm).where(Gm.campaign_id == table.campaign.id))
    return {gm.user_id: gm for gm in rows}


def _require_another_gm(table: Table, appointed: Mapping[int, Gm]) -> None:
    """Refuses to remove the last GM or role, unless Manage Server can appoint another."""
    campaign = table.campaign
    is_the_last = len(appointed) + len(campaign.gm_roles) == 1
    if is_the_last and not (campaign.is_default or table.caller.manages_server):
        raise Refusal(f"That would leave {campaign.name} without a GM. Appoint another first.")

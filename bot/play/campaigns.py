"""Campaigns, their channels, their GMs and their house rules."""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import delete as delete_from
from sqlalchemy import select

from bot import limits
from bot.errors import Refusal
from bot.play.core import display_names, log_write
from bot.play.core.table import DEFAULT_CAMPAIGN, Table
from bot.play.live import live_cards
from bot.play.transfers import exports
from bot.records.log import LogEntry, Person
from bot.records.views import CampaignView, LeftOut
from bot.rules.house import HouseRules
from bot.store.erasure import note_erasure
from bot.store.models import Campaign, Channel, Gm
from bot.text.names import pick, same_name, valid_name
from bot.text.numbers import within

_RANGES = {"critical_at": (1, 20), "botch_at": (-20, -1)}  # of the house rules that are numbers


def create(table: Table, name: str, gm: Person) -> LogEntry:
    _require_channel(table)
    name = valid_name(name)
    campaigns = by_name(table)
    if sum(not campaign.is_default for campaign in campaigns.values()) >= limits.CAMPAIGNS_PER_SERVER:
        raise Refusal(
            f"A server holds at most {limits.CAMPAIGNS_PER_SERVER} campaigns. /campaign delete makes room."
        )
    if taken := same_name(name, [DEFAULT_CAMPAIGN, *campaigns]):
        raise Refusal(
            f"There is already a campaign called {taken}. Choose another name, or use /campaign bind."
        )
    campaign = table.create_campaign(name)
    table.session.add(Gm(campaign_id=campaign.id, user_id=gm.id))
    _bind(table, campaign)
    return log_write.log(table, "found", member=gm)


def bind(table: Table, typed: str) -> LogEntry:
    _require_channel(table)
    campaign = _named(table, typed)
    if not (table.caller.manages_server or table.is_gm_of(campaign)):
        raise Refusal(
            f"Only a GM of {campaign.name}, or someone with Manage Server, can bind a channel to it."
        )
    if (binding := _binding(table)) and binding.campaign_id == campaign.id:
        raise Refusal(f"This channel is already bound to {campaign.name}.")
    _bind(table, campaign)
    return log_write.log(table, "bind")


def unbind(table: Table) -> LogEntry:
    _require_gm_or_admin(table, "unbind its channels")
    if not (binding := _binding(table)):
        if table.campaign.is_default:
            raise Refusal("This channel is not bound: it uses the default campaign.")
        raise Refusal(
            f"This thread follows its channel into {table.campaign.name}. Unbind that channel instead."
        )
    table.session.delete(binding)
    return log_write.log(table, "unbind")


def set_gm(table: Table, member: Person, remove: bool) -> LogEntry:
    _require_gm_or_admin(table, "appoint or remove its GMs")
    campaign = table.campaign
    gms = {gm.user_id: gm for gm in table.session.scalars(select(Gm).where(Gm.campaign_id == campaign.id))}
    if remove != (member.id in gms):
        state = "not an appointed" if remove else "already a"
        raise Refusal(f"They are {state} GM of {campaign.name}. /campaign show lists its GMs.")
    if not remove:
        if len(gms) >= limits.GMS_PER_CAMPAIGN:
            raise Refusal(
                f"A campaign has at most {limits.GMS_PER_CAMPAIGN} GMs. The remove option makes room."
            )
        table.session.add(Gm(campaign_id=campaign.id, user_id=member.id))
    elif len(gms) == 1 and not (campaign.is_default or table.caller.manages_server):
        raise Refusal(f"That would leave {campaign.name} without a GM. Appoint another first.")
    else:
        table.session.delete(gms[member.id])
    return log_write.log(table, "dismiss" if remove else "appoint", member=member)


def set_rules(table: Table, choices: Mapping[str, object]) -> LogEntry:
    table.require_gm("change the house rules")
    for name, (lowest, highest) in _RANGES.items():
        number = choices.get(name)
        if isinstance(number, int):
            within(number, lowest, highest, name)
    rules = table.state.rules.replace(**choices)
    if rules == table.state.rules:
        raise Refusal("The house rules already say that. /campaign rules with no options shows them.")
    log_write.set_state(table, table.state.replace(rules=rules))
    return log_write.log(table, "rules")


def house_rules(table: Table) -> tuple[str | None, HouseRules]:
    """The campaign's name and its rules; outside a server, the defaults."""
    return table.campaign.name if table.in_server else None, table.state.rules


def show(table: Table) -> CampaignView:
    return _views(table, [table.campaign])[0]


def show_all(table: Table) -> list[CampaignView]:
    return _views(table, list((by_name(table) | {table.campaign.name: table.campaign}).values()))


def ask_to_delete(table: Table, typed: str | None) -> CampaignView:
    if typed:
        table.switch_campaign(_named(table, typed).id)
    _require_gm_or_admin(table, "delete it")
    if not table.campaign.id:
        raise Refusal("The default campaign holds nothing yet, so there is nothing to delete.")
    caller, campaign = table.caller, table.campaign
    # Its appointed GMs go with it, so only a permission on the server can bring it back.
    may_restore = caller.manages_server or (caller.manages_channel and not campaign.is_default)
    others = tuple(name for name in by_name(table) if name != campaign.name)
    left_out = exports.left_out(table) if table.is_gm else LeftOut()
    return show(table)._replace(
        may_export=table.is_gm, may_restore=may_restore, others=others, left_out=left_out
    )


def is_owed_a_copy(table: Table, campaign_id: int) -> bool:
    """Says whether the caller gets its export before deleting it. One who is not its GM may not read that."""
    table.switch_campaign(campaign_id)
    _require_gm_or_admin(table, "delete it")
    return table.is_gm


def delete(table: Table, campaign_id: int, copied_up_to: int | None) -> str:
    """Erases it, but for players' sheets. `copied_up_to` is the last entry of the caller's export."""
    if is_owed_a_copy(table, campaign_id) and copied_up_to != table.campaign.last_number:
        raise Refusal("Play went on while its copy was made, so nothing was erased. Tap Delete again.")
    name = table.campaign.name
    live_cards.note_deleted_campaign(table)
    table.session.execute(delete_from(Campaign).where(Campaign.id == campaign_id))
    note_erasure(table.session)
    return name


def by_name(table: Table) -> dict[str, Campaign]:
    statement = select(Campaign).where(Campaign.server_id == table.caller.server_id).order_by(Campaign.id)
    return {campaign.name: campaign for campaign in table.session.scalars(statement)}


def _named(table: Table, typed: str) -> Campaign:
    campaigns = by_name(table)
    return campaigns[pick(typed, campaigns, "campaign", "/campaign create makes one.")]


def _require_channel(table: Table) -> None:
    holder, caller = table.campaign, table.caller
    if caller.manages_server:
        return
    if not caller.manages_channel:
        raise Refusal("That takes the Manage Channels permission here. Ask someone who has it.")
    if not (holder.is_default or table.is_gm):
        raise Refusal(
            f"This channel belongs to {holder.name}. One of its GMs can use /campaign unbind first."
        )


def _require_gm_or_admin(table: Table, doing: str) -> None:
    if not (table.in_server and table.caller.manages_server):
        table.require_gm(doing)


def _binding(table: Table) -> Channel | None:
    return table.session.get(Channel, (table.caller.server_id, table.caller.channel_id))


def _bind(table: Table, campaign: Campaign) -> None:
    caller = table.caller
    table.session.merge(Channel(server_id=caller.server_id, id=caller.channel_id, campaign_id=campaign.id))
    table.switch_campaign(campaign.id)


def _views(table: Table, campaigns: list[Campaign]) -> list[CampaignView]:
    ids = [campaign.id for campaign in campaigns]
    gms, channels = defaultdict(list), defaultdict(list)
    appointed = table.session.scalars(select(Gm).where(Gm.campaign_id.in_(ids))).all()
    names = display_names.names_of(table, (gm.user_id for gm in appointed))
    for gm in appointed:
        gms[gm.campaign_id].append(names.get(gm.user_id, "someone who has not played here"))
    for channel in table.session.scalars(select(Channel).where(Channel.campaign_id.in_(ids))):
        channels[channel.campaign_id].append(channel.id)
    return [
        CampaignView(c.id, c.name, c.is_default, c.state, gms[c.id], channels[c.id], c is table.campaign)
        for c in campaigns
    ]

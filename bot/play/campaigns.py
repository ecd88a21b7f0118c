"""Creates and deletes campaigns, and sets their channels and house rules."""

from collections import defaultdict
from collections.abc import Mapping

from sqlalchemy import delete as delete_from
from sqlalchemy import select

from bot import limits
from bot.errors import Refusal
from bot.play.core import display_names, log_write, lookup, state_write
from bot.play.core.table import DEFAULT_CAMPAIGN, Table
from bot.play.live import live_cards
from bot.play.transfers import exports
from bot.records.changes import CampaignState
from bot.records.entry_number import EntryNumber
from bot.records.log import LogEntry, Person
from bot.records.views import CampaignView, LeftOut
from bot.rules.house import BOTCH_AT, CRITICAL_AT, RECOVERY, REMIND, HouseRules
from bot.rules.sheets import System
from bot.store.erasure import note_erasure
from bot.store.models import Campaign, Channel, Gm
from bot.text.names import pick, same_name, valid_name
from bot.text.numbers import within

# Of the house rules that are numbers.
_RANGES = {"critical_at": CRITICAL_AT, "botch_at": BOTCH_AT, "recovery": RECOVERY, "remind": REMIND}


def create(table: Table, name: str, gm: Person, game: System | None = None) -> LogEntry:
    """Creates a campaign with its first GM, and binds this channel to it."""
    _require_may_bind_channel(table)
    name = valid_name(name)
    campaigns = by_name(table)
    created = [campaign for campaign in campaigns.values() if not campaign.is_default]
    if len(created) >= limits.CAMPAIGNS_PER_SERVER:
        raise Refusal(
            f"A server holds at most {limits.CAMPAIGNS_PER_SERVER} campaigns. /campaign delete makes room."
        )
    taken = same_name(name, [DEFAULT_CAMPAIGN, *campaigns])
    if taken:
        raise Refusal(
            f"There is already a campaign called {taken}. Choose another name, or use /campaign bind."
        )
    campaign = table.create_campaign(name)
    campaign.state = CampaignState(game=game)  # it begins so, and there is no change to undo
    table.session.add(Gm(campaign_id=campaign.id, user_id=gm.id))
    _bind_channel(table, campaign)
    return log_write.log(table, "found", member=gm)


def left_by_starting(table: Table) -> CampaignView | None:
    """Describes the campaign that a new one would take this channel from, unless nobody plays in it.

    It refuses a caller who may not start one here.
    """
    _require_may_start(table)
    has_characters = any(listed.in_party for listed in lookup.in_view(table))
    if table.campaign.is_default and not has_characters:
        return None
    return show(table)


def start(table: Table, name: str, game: System | None, leaving_id: int) -> LogEntry:
    """Creates the caller's campaign from a form. `leaving_id` is the one that they agreed to replace here."""
    _require_may_start(table)
    if not (table.campaign.is_default or table.campaign.id == leaving_id):
        raise Refusal(f"This channel has begun to play {table.campaign.name} since that form was opened.")
    return create(table, name, table.person, game)


def bind(table: Table, typed: str) -> LogEntry:
    """Binds this channel to the campaign that was named."""
    _require_may_bind_channel(table)
    campaign = _find_campaign(table, typed)
    if not (table.caller.manages_server or table.is_gm_of(campaign)):
        raise Refusal(
            f"Only a GM of {campaign.name}, or someone with Manage Server, can bind a channel to it."
        )
    binding = _find_binding(table)
    if binding and binding.campaign_id == campaign.id:
        raise Refusal(f"This channel is already bound to {campaign.name}.")
    _bind_channel(table, campaign)
    return log_write.log(table, "bind")


def unbind(table: Table) -> LogEntry:
    """Takes this channel out of the campaign that it is bound to."""
    table.require_gm_or_admin("unbind its channels")
    campaign = table.campaign  # found while the binding stands, so that this is the one that logs it
    binding = _find_binding(table)
    if binding is None:
        if campaign.is_default:
            raise Refusal("This channel is not bound: it uses the default campaign.")
        raise Refusal(f"This thread follows its channel into {campaign.name}. Unbind that channel instead.")
    table.session.delete(binding)
    return log_write.log(table, "unbind")


def set_rules(table: Table, choices: Mapping[str, object]) -> LogEntry:
    """Changes some house rules. `choices` holds the new values by the fields of `HouseRules`, and `game`."""
    table.require_gm("change the house rules")
    for name, (lowest, highest) in _RANGES.items():
        number = choices.get(name)
        if isinstance(number, int):
            within(number, lowest, highest, name)
    rules = dict(choices)
    game = rules.pop("game", table.state.game)
    state = table.state.replace(rules=table.state.rules.replace(**rules), game=game)
    if state == table.state:
        raise Refusal("The house rules already say that. /campaign rules with no options shows them.")
    state_write.set_state(table, state)
    return log_write.log(table, "rules")


def house_rules(table: Table) -> tuple[str | None, HouseRules]:
    """Returns the campaign's name and its house rules. Outside a server, those are None and the defaults."""
    if not table.in_server:
        return None, table.state.rules
    return table.campaign.name, table.state.rules


def show(table: Table) -> CampaignView:
    """Describes this channel's campaign."""
    return _describe(table, [table.campaign])[0]


def show_all(table: Table) -> list[CampaignView]:
    """Describes every campaign of the server."""
    campaigns = by_name(table)
    campaigns[table.campaign.name] = table.campaign  # a default campaign is not stored until it is used
    return _describe(table, list(campaigns.values()))


def ask_to_delete(table: Table, typed: str | None) -> CampaignView:
    """Describes the campaign that was named, or this one, for the card that asks before deleting it."""
    if typed:
        table.switch_campaign(_find_campaign(table, typed).id)
    table.require_gm_or_admin("delete it")
    campaign = table.campaign
    if not campaign.id:
        raise Refusal("The default campaign holds nothing yet, so there is nothing to delete.")
    # Its appointed GMs go with it, so only a permission on the server can bring it back.
    may_restore = table.caller.manages_server or (table.caller.manages_channel and not campaign.is_default)
    others = tuple(name for name in by_name(table) if name != campaign.name)
    left_out = LeftOut()
    if table.is_gm:
        left_out = exports.left_out(table)
    return show(table)._replace(
        may_export=table.is_gm, may_restore=may_restore, others=others, left_out=left_out
    )


def is_owed_a_copy(table: Table, campaign_id: int) -> bool:
    """Says whether the caller gets a campaign's export before deleting it, which only its GMs may read.

    It switches to that campaign, and refuses a caller who may not delete it.
    """
    table.switch_campaign(campaign_id)
    table.require_gm_or_admin("delete it")
    return table.is_gm


def delete(table: Table, campaign_id: int, copied_up_to: EntryNumber | None) -> str:
    """Erases a campaign, but not its players' sheets, and returns its name.

    `copied_up_to` is the last entry in the export that the caller was sent.
    """
    if is_owed_a_copy(table, campaign_id) and copied_up_to != table.campaign.last_number:
        raise Refusal("Play went on while its copy was made, so nothing was erased. Tap Delete again.")
    name = table.campaign.name
    live_cards.note_deleted_campaign(table)
    table.session.execute(delete_from(Campaign).where(Campaign.id == campaign_id))
    note_erasure(table.session)
    return name


def by_name(table: Table) -> dict[str, Campaign]:
    """Returns the server's stored campaigns by name."""
    statement = select(Campaign).where(Campaign.server_id == table.caller.server_id).order_by(Campaign.id)
    return {campaign.name: campaign for campaign in table.session.scalars(statement)}


def _find_campaign(table: Table, typed: str) -> Campaign:
    campaigns = by_name(table)
    name = pick(typed, campaigns, "campaign", "/campaign create makes one.")
    return campaigns[name]


def _require_may_start(table: Table) -> None:
    """Refuses as /campaign create would, and tells a player that they need not start anything."""
    campaign = table.campaign
    if table.caller.manages_server or table.caller.manages_channel:
        _require_may_bind_channel(table)
    elif campaign.is_default:
        raise Refusal(
            "Starting a campaign takes the Manage Channels permission here. Someone who has it can name "
            "any GM in /campaign create. To play, just tap Make a character."
        )
    else:
        raise Refusal(
            f"This channel already plays {campaign.name}: to join, tap Make a character. "
            "Starting another campaign takes the Manage Channels permission."
        )


def _require_may_bind_channel(table: Table) -> None:
    """Refuses unless the caller may take this channel from the campaign that it plays now."""
    campaign = table.campaign  # first, since it refuses outside a server
    if table.caller.manages_server:
        return
    if not table.caller.manages_channel:
        raise Refusal("That takes the Manage Channels permission here. Ask someone who has it.")
    if not (campaign.is_default or table.is_gm):
        raise Refusal(
            f"This channel belongs to {campaign.name}. One of its GMs can use /campaign unbind first."
        )


def _find_binding(table: Table) -> Channel | None:
    """Returns the row that binds this very channel or thread, or None if it is not bound."""
    return table.session.get(Channel, (table.caller.server_id, table.caller.channel_id))


def _bind_channel(table: Table, campaign: Campaign) -> None:
    caller = table.caller
    table.session.merge(Channel(server_id=caller.server_id, id=caller.channel_id, campaign_id=campaign.id))
    table.switch_campaign(campaign.id)


def _describe(table: Table, campaigns: list[Campaign]) -> list[CampaignView]:
    campaign_ids = [campaign.id for campaign in campaigns]
    gm_names = _read_gm_names(table, campaign_ids)
    channel_ids = _read_channel_ids(table, campaign_ids)
    views = []
    for campaign in campaigns:
        view = CampaignView(
            id=campaign.id,
            name=campaign.name,
            is_default=campaign.is_default,
            state=campaign.state,
            gm_names=gm_names[campaign.id],
            gm_roles=campaign.gm_roles,
            channel_ids=channel_ids[campaign.id],
            here=campaign is table.campaign,
        )
        views.append(view)
    return views


def _read_gm_names(table: Table, campaign_ids: list[int]) -> defaultdict[int, list[str]]:
    """Returns the names of each campaign's appointed GMs, by campaign id."""
    gms = table.session.scalars(select(Gm).where(Gm.campaign_id.in_(campaign_ids))).all()
    names = display_names.names_of(table, (gm.user_id for gm in gms))
    by_campaign = defaultdict(list)
    for gm in gms:
        by_campaign[gm.campaign_id].append(names.get(gm.user_id, "someone who has not played here"))
    return by_campaign


def _read_channel_ids(table: Table, campaign_ids: list[int]) -> defaultdict[int, list[int]]:
    """Returns the ids of each campaign's bound channels, by campaign id."""
    by_campaign = defaultdict(list)
    for channel in table.session.scalars(select(Channel).where(Channel.campaign_id.in_(campaign_ids))):
        by_campaign[channel.campaign_id].append(channel.id)
    return by_campaign

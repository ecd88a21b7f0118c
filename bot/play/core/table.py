"""`Table`, the first argument of every use case: the caller, their campaign, the session and the dice."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from sqlalchemy import ScalarSelect, bindparam, exists, func, select, text
from sqlalchemy.orm import Session

from bot.errors import Refusal
from bot.records.changes import CampaignState
from bot.records.entry_number import EntryNumber
from bot.records.log import Changed, LogEntry, Person, Viewer
from bot.rules.dice import Dice
from bot.store.models import DEFAULT, Campaign, Channel, Gm, Membership, PanelRow, Server, SheetRow
from bot.text.names import fold

DEFAULT_CAMPAIGN = "Default campaign"
_NEW_STATE = CampaignState()


def _bound_to(parameter: str) -> ScalarSelect[int]:
    """Selects the id of the campaign that is bound to the channel whose id is in that parameter."""
    statement = select(Channel.campaign_id).where(
        Channel.server_id == bindparam("server"), Channel.id == bindparam(parameter)
    )
    return statement.scalar_subquery()


# Statements that every command runs are built once: building one costs more than running it.
_APPOINTED = exists().where(Gm.campaign_id == Campaign.id, Gm.user_id == bindparam("user"))
_OF_SERVER = Campaign.server_id == bindparam("server")
_DEFAULT = select(Campaign.id).where(_OF_SERVER, text(DEFAULT)).correlate(None)
# A thread that is not bound follows its channel, and a channel that is not bound has the default campaign.
_CAMPAIGN_HERE = select(Campaign, _APPOINTED).where(
    Campaign.id == func.coalesce(_bound_to("channel"), _bound_to("parent"), _DEFAULT.scalar_subquery())
)
_CAMPAIGN_BY_ID = select(Campaign, _APPOINTED).where(_OF_SERVER, Campaign.id == bindparam("id"))


class Channels:
    """Says who can view the server's channels. This one knows of none; the cogs' subclass asks Discord."""

    def viewable(self) -> set[int]:
        """Returns the channels that the caller can view. Threads are not among them."""
        return set()

    def is_open(self, channel_id: int) -> bool:
        """Says whether everyone in the server can view that channel."""
        return False

    def open_to_all(self) -> set[int]:
        """Returns every channel that `is_open`."""
        return set()


@dataclass(frozen=True)
class Caller:
    """Says who sent an interaction, from where, and with which Discord permissions."""

    interaction_id: int
    user_id: int
    name: str
    server_id: int | None  # None in a DM, or where the app is installed for the user only
    channel_id: int
    parent_id: int | None  # of a thread
    manages_server: bool
    manages_channel: bool
    now: int  # seconds since 1970
    in_private_thread: bool = False
    channels: Channels = field(default_factory=Channels)
    role_ids: frozenset[int] = frozenset()

    @classmethod
    def nobody(cls, server_id: int, *, now: int = 0) -> Self:
        """Returns the caller for what the bot does by itself. It may see only what any player may."""
        return cls(
            interaction_id=0,
            user_id=0,
            name="",
            server_id=server_id,
            channel_id=0,
            parent_id=None,
            manages_server=False,
            manages_channel=False,
            now=now,
        )

    @property
    def audience_id(self) -> int:
        """Returns the channel whose readers see what is done here: for a public thread, its parent."""
        if self.parent_id is None or self.in_private_thread:
            return self.channel_id
        return self.parent_id


class _CampaignRights(NamedTuple):
    """Pairs a campaign with whether the caller is one of its GMs."""

    campaign: Campaign
    is_gm: bool


@dataclass
class LoadedRows:
    """Holds rows of the campaign at hand that one use case needs many times, so that it reads them once.

    They are the session's own objects, so they show each change that the use case makes.
    """

    campaign_id: int | None = None  # None for the channel's own
    fighters: dict[int, tuple[SheetRow, Membership]] | None = None  # by sheet id; None until they are read
    panels: dict[int, PanelRow | None] = field(default_factory=dict)  # the caller's, by sheet id


class Table:
    """Holds all that one use case works with, and the changes that it has made but not yet logged."""

    def __init__(self, session: Session | None, caller: Caller, dice: Dice, *, writing: bool) -> None:
        self._session = session
        self._writing = writing
        self.caller = caller
        self.dice = dice
        self.unlogged: list[Changed] = []  # the changes that the next entry will hold
        self.unlogged_conditions: dict[int, int] = {}  # by sheet id, its change's index in `unlogged`
        self.party_changed = False
        self.named_a_hidden_npc = False
        self.new_entries: list[LogEntry] = []  # those that it has logged, with their secrets
        self.loaded = LoadedRows()

    @property
    def in_server(self) -> bool:
        """Says whether this is a server that the bot has joined. Elsewhere there is no database."""
        return self._session is not None

    @property
    def session(self) -> Session:
        """Returns the database session, and refuses outside a server."""
        self.require_server()
        assert self._session
        return self._session

    def require_server(self) -> None:
        """Refuses in a DM, or anywhere else that nothing is stored."""
        if not self.in_server:
            raise Refusal(
                "That needs a server that Threefold has joined, because sheets and campaigns are kept there. "
                "Rolls and odds on plain numbers work anywhere."
            )

    @property
    def campaign(self) -> Campaign:
        """Returns the campaign at hand: this channel's, unless `switch_campaign` chose another."""
        return self._current.campaign

    @property
    def is_gm(self) -> bool:
        """Says whether the caller is a GM of the campaign at hand."""
        return self.in_server and self._current.is_gm

    @property
    def viewer(self) -> Viewer:
        """Returns the caller as a reader of log entries."""
        return Viewer(self.caller.user_id, self.is_gm)

    @property
    def state(self) -> CampaignState:
        """Returns the campaign's state, or outside a server that of a new campaign."""
        if not self.in_server:
            return _NEW_STATE
        return self.campaign.state

    @property
    def next_number(self) -> EntryNumber:
        """Returns the number that the campaign's next entry will have."""
        return self.campaign.last_number + 1

    @property
    def person(self) -> Person:
        """Returns the caller's id and display name."""
        return Person(self.caller.user_id, self.caller.name)

    @cached_property
    def channels_in_view(self) -> set[int]:
        """Returns the channels that the caller can view, and the private thread that they are in, if any."""
        return {self.caller.audience_id, *self.caller.channels.viewable()}

    def query_keys(self) -> dict[str, object]:
        """Returns values for the parameters `server`, `user` and `campaign`, which many statements have."""
        return {"server": self.caller.server_id, "user": self.caller.user_id, "campaign": self.campaign.id}

    def require_gm(self, doing: str) -> None:
        """Refuses all but GMs. `doing` ends the refusal: "Only a GM of Ashfall can <doing>"."""
        if not self._current.is_gm:
            raise Refusal(f"Only a GM of {self.campaign.name} can {doing}. /campaign show lists them.")

    def require_gm_or_admin(self, doing: str) -> None:
        """Works like `require_gm`, and also lets someone with Manage Server pass."""
        if not (self.in_server and self.caller.manages_server):
            self.require_gm(doing)

    def is_gm_of(self, campaign: Campaign) -> bool:
        """Says whether the caller is a GM of that campaign, which need not be this one."""
        return self._rights_in(campaign, appointed=campaign.id in self._appointed_campaign_ids).is_gm

    def switch_campaign(self, campaign_id: int) -> None:
        """Makes another of the server's campaigns the one at hand.

        A button acts on its card's campaign, whatever the channel is bound to by now.
        """
        keys = {"server": self.caller.server_id, "user": self.caller.user_id, "id": campaign_id}
        row = self.session.execute(_CAMPAIGN_BY_ID, keys).first()
        if row is None:
            raise Refusal("That card's campaign has been deleted. /campaign list shows the others.")
        campaign, appointed = row
        self._current = self._rights_in(campaign, appointed=appointed)
        if campaign.id != self.loaded.campaign_id:
            self.loaded = LoadedRows(campaign.id)

    def create_campaign(self, name: str, *, default: bool = False) -> Campaign:
        """Creates a campaign in this server. During a read it is not saved, and its id is 0."""
        campaign = Campaign(
            server_id=self.caller.server_id,
            name=name,
            folded=fold(name),
            is_default=default,
            state=_NEW_STATE,
            last_number=0,
            gm_roles=(),
        )
        if self._writing:
            self.session.merge(Server(id=self.caller.server_id))
            self.session.flush()
            self.session.add(campaign)
            self.session.flush()
        else:
            campaign.id = 0  # no row has it, and a button's id can carry it
        return campaign

    @cached_property
    def _appointed_campaign_ids(self) -> set[int]:
        keys = {"server": self.caller.server_id, "user": self.caller.user_id}
        return set(self.session.scalars(select(Campaign.id).where(_OF_SERVER, _APPOINTED), keys))

    @cached_property
    def _current(self) -> _CampaignRights:
        """Finds this channel's campaign on first use. The default campaign is made when first needed."""
        keys = {
            "server": self.caller.server_id,
            "user": self.caller.user_id,
            "channel": self.caller.channel_id,
            "parent": self.caller.parent_id,
        }
        row = self.session.execute(_CAMPAIGN_HERE, keys).first()
        if row is None:
            return self._rights_in(self.create_campaign(DEFAULT_CAMPAIGN, default=True), appointed=False)
        campaign, appointed = row
        return self._rights_in(campaign, appointed=appointed)

    def _rights_in(self, campaign: Campaign, *, appointed: bool) -> _CampaignRights:
        """Works out whether the caller is a GM. Manage Server makes them one of the default campaign."""
        has_role = any(role.id in self.caller.role_ids for role in campaign.gm_roles)
        is_gm = bool(appointed) or has_role or (campaign.is_default and self.caller.manages_server)
        return _CampaignRights(campaign, is_gm)

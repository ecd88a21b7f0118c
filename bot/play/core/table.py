"""`Table`, the first argument of every use case: the caller, their campaign, the session and the dice."""

from dataclasses import dataclass, field
from functools import cached_property

from sqlalchemy import ScalarSelect, bindparam, exists, func, select, text
from sqlalchemy.orm import Session

from bot.errors import Refusal
from bot.records.changes import CampaignState
from bot.records.log import Changed, Person, Viewer
from bot.rules.dice import Dice
from bot.store.models import DEFAULT, Campaign, Channel, Gm, Server
from bot.text.names import fold

DEFAULT_CAMPAIGN = "Default campaign"
_NEW_STATE = CampaignState()


def _bound_to(channel: str) -> ScalarSelect[int]:
    here = Channel.server_id == bindparam("server"), Channel.id == bindparam(channel)
    return select(Channel.campaign_id).where(*here).scalar_subquery()


# Statements that every command runs are built once: building one costs more than running it.
_APPOINTED = exists().where(Gm.campaign_id == Campaign.id, Gm.user_id == bindparam("user"))
_OF_SERVER = Campaign.server_id == bindparam("server")
_DEFAULT = select(Campaign.id).where(_OF_SERVER, text(DEFAULT)).correlate(None)
_CAMPAIGN_HERE = select(Campaign, _APPOINTED).where(
    Campaign.id == func.coalesce(_bound_to("channel"), _bound_to("parent"), _DEFAULT.scalar_subquery())
)
_CAMPAIGN_BY_ID = select(Campaign, _APPOINTED).where(_OF_SERVER, Campaign.id == bindparam("id"))


class Channels:
    """Who can view the server's channels. This one knows of none; the cogs have one that asks Discord."""

    def viewable(self) -> set[int]:
        """Returns the channels that the caller can view. Threads are not among them."""
        return set()

    def is_open(self, channel_id: int) -> bool:
        """Says whether everyone in the server can view that channel."""
        return False


@dataclass(frozen=True)
class Caller:
    interaction_id: int
    user_id: int
    name: str
    server_id: int | None  # None in a DM, or where the app is installed for the user only
    channel_id: int
    parent_id: int | None  # of a thread
    manages_server: bool
    manages_channel: bool
    now: int
    in_private_thread: bool = False
    channels: Channels = field(default_factory=Channels)

    @property
    def audience_id(self) -> int:
        """The channel whose readers see what is done here. For a public thread, that is its parent."""
        if self.parent_id is None or self.in_private_thread:
            return self.channel_id
        return self.parent_id


class Table:
    def __init__(self, session: Session | None, caller: Caller, dice: Dice, *, writing: bool) -> None:
        self._session = session
        self._writing = writing
        self.caller = caller
        self.dice = dice
        self.unlogged: list[Changed] = []
        self.unlogged_conditions: dict[int, int] = {}  # where each character's is in `unlogged`
        self.party_changed = False
        self.named_a_hidden_npc = False
        self.entries_made = 0

    @property
    def in_server(self) -> bool:
        return self._session is not None

    @property
    def session(self) -> Session:
        if self._session is None:
            raise Refusal(
                "That needs a server that Threefold has joined, because sheets and campaigns are kept there. "
                "Rolls and odds on plain numbers work anywhere."
            )
        return self._session

    @property
    def campaign(self) -> Campaign:
        return self._seat[0]

    @property
    def is_gm(self) -> bool:
        return self.in_server and self._seat[1]

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.caller.user_id, self.is_gm)

    @property
    def state(self) -> CampaignState:
        return self.campaign.state if self.in_server else _NEW_STATE

    @property
    def person(self) -> Person:
        return Person(self.caller.user_id, self.caller.name)

    @cached_property
    def channels_in_view(self) -> set[int]:
        """The channels that the caller can view, and the private thread that they are in, if any."""
        return {self.caller.audience_id, *self.caller.channels.viewable()}

    def require_gm(self, doing: str) -> None:
        """`doing` ends the refusal: "Only a GM of Ashfall can <doing>"."""
        if not self._seat[1]:
            raise Refusal(f"Only a GM of {self.campaign.name} can {doing}. /campaign show lists them.")

    def is_gm_of(self, campaign: Campaign) -> bool:
        return self._with_rights(campaign, campaign.id in self._appointments)[1]

    def switch_campaign(self, campaign_id: int) -> None:
        """A button acts on its card's campaign, whatever the channel is bound to by now."""
        keys = {"server": self.caller.server_id, "user": self.caller.user_id, "id": campaign_id}
        if not (row := self.session.execute(_CAMPAIGN_BY_ID, keys).first()):
            raise Refusal("That card's campaign has been deleted. /campaign list shows the others.")
        self._seat = self._with_rights(*row)

    @cached_property
    def _appointments(self) -> set[int]:
        keys = {"server": self.caller.server_id, "user": self.caller.user_id}
        return set(self.session.scalars(select(Campaign.id).where(_OF_SERVER, _APPOINTED), keys))

    @cached_property
    def _seat(self) -> tuple[Campaign, bool]:
        caller = self.caller
        keys = {
            "server": caller.server_id,
            "user": caller.user_id,
            "channel": caller.channel_id,
            "parent": caller.parent_id,
        }
        row = self.session.execute(_CAMPAIGN_HERE, keys).first()
        return (
            self._with_rights(*row)
            if row
            else self._with_rights(self.create_campaign(DEFAULT_CAMPAIGN, default=True), False)
        )

    def create_campaign(self, name: str, *, default: bool = False) -> Campaign:
        """During a read the new campaign is not saved."""
        campaign = Campaign(
            server_id=self.caller.server_id,
            name=name,
            folded=fold(name),
            is_default=default,
            state=_NEW_STATE,
            last_number=0,
        )
        if self._writing:
            self.session.merge(Server(id=self.caller.server_id))
            self.session.flush()
            self.session.add(campaign)
            self.session.flush()
        else:
            campaign.id = 0
        return campaign

    def _with_rights(self, campaign: Campaign, appointed: bool) -> tuple[Campaign, bool]:
        return campaign, bool(appointed) or (campaign.is_default and self.caller.manages_server)

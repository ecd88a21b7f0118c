"""Declares the tables. Times are seconds since 1970, UTC."""

from secrets import token_hex
from typing import Annotated, Literal

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    ColumnElement,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Text,
    UniqueConstraint,
    false,
    text,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship, validates

from bot.records.changes import CampaignState, Change
from bot.records.concealment import Concealment
from bot.records.drafts import Draft
from bot.records.entry_number import EntryNumber
from bot.records.gms import GmRole
from bot.records.live import LiveKind
from bot.records.log import Kind, StoredDetail
from bot.records.panel import PanelMemory
from bot.records.repeats import Authors
from bot.records.rolls import Visibility
from bot.records.saved import SavedRoll
from bot.rules.condition import Condition
from bot.rules.sheets import Sheet, System
from bot.store.json_columns import Json, SheetJson
from bot.store.row_ids import NextId
from bot.text.names import unaccented

Key = Annotated[
    int,
    mapped_column(
        BigInteger().with_variant(Integer, "sqlite"), primary_key=True, autoincrement=True, default=NextId()
    ),
]
# Posted buttons carry these keys, so a deleted row's key must never be handed out again.
_NEVER_REUSED = {"sqlite_autoincrement": True}
# The conditions of partial indexes.
# As text, because a partial index is used only by a query that repeats its condition literally.
WAITING = "waiting"
DEFAULT = "is_default"
IN_FIGHT = "in_fight"
UNSETTLED = "unsettled"
STALE = "due > shown"
_STANDING = "stands_since IS NOT NULL"


def _child_of(column: str) -> ForeignKey:
    """Returns a foreign key whose row is deleted with the row that it points to."""
    return ForeignKey(column, ondelete="CASCADE")


def _index_where(name: str, *columns: str, where: str, unique: bool = False) -> Index:
    """Returns a partial index, which holds only the rows that meet the condition."""
    return Index(name, *columns, unique=unique, sqlite_where=text(where), postgresql_where=text(where))


class Base(DeclarativeBase):
    """Gives every table the same column types, and the same names for its constraints on both engines."""

    type_annotation_map = {int: BigInteger, str: Text}  # noqa: RUF012
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )


class Server(Base):
    """Stores a Discord server that the bot is in, or has lately left."""

    __tablename__ = "servers"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    welcomed: Mapped[bool] = mapped_column(default=False)
    left_at: Mapped[int | None]
    secret: Mapped[str] = mapped_column(default=lambda: token_hex(16), server_default="")  # signs its exports


class Erased(Base):
    """Stores that /forget erased a person or a sheet, so that no import brings it back."""

    __tablename__ = "erased"

    server_id: Mapped[int] = mapped_column(_child_of("servers.id"), primary_key=True)
    digest: Mapped[str] = mapped_column(primary_key=True)  # of the id, which is not kept


class Campaign(Base):
    """Stores a campaign. A server's default campaign serves the channels that are not bound."""

    __tablename__ = "campaigns"
    __table_args__ = (
        UniqueConstraint("server_id", "folded"),
        _index_where("uq_campaigns_default", "server_id", where=DEFAULT, unique=True),
        _index_where("ix_campaigns_remind_at", "remind_at", where="remind_at IS NOT NULL"),
        _NEVER_REUSED,
    )

    id: Mapped[Key]
    server_id: Mapped[int] = mapped_column(_child_of("servers.id"))
    name: Mapped[str]
    folded: Mapped[str]  # the name as it is compared
    is_default: Mapped[bool]
    state: Mapped[CampaignState] = mapped_column("scene", Json(CampaignState))  # turn, rules and fight
    last_number: Mapped[EntryNumber]  # 0 while its log is empty
    lost_card: Mapped[LiveKind | None] = mapped_column(Text)  # it can't be edited, and no GM has been told
    turn_moved_in: Mapped[EntryNumber | None]  # the latest entry that moved a fight's turn; no undo resets it
    gm_roles: Mapped[tuple[GmRole, ...]] = mapped_column(Json(tuple[GmRole, ...]), server_default="[]")
    last_entry_at: Mapped[int | None]
    remind_at: Mapped[int | None]  # when to look for something overdue; None while nothing can become so
    reminded_turn: Mapped[str | None]  # names the latest turn that has had its reminder


class PersonRow(Base):
    """Stores the display name of an owner or a GM."""

    __tablename__ = "people"

    server_id: Mapped[int] = mapped_column(_child_of("servers.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]


class Gm(Base):
    """Stores that someone is an appointed GM of a campaign."""

    __tablename__ = "gms"

    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(primary_key=True)


class Channel(Base):
    """Stores which campaign a channel or a thread is bound to."""

    __tablename__ = "channels"

    server_id: Mapped[int] = mapped_column(_child_of("servers.id"), primary_key=True)
    id: Mapped[int] = mapped_column(primary_key=True)
    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"), index=True)


class SheetRow(Base):
    """Stores a character. A player's sheet has an owner, and an NPC has a campaign instead."""

    __tablename__ = "sheets"
    __table_args__ = (
        CheckConstraint("(owner_id IS NULL) <> (campaign_id IS NULL)", name="player_or_npc"),
        UniqueConstraint("server_id", "folded", "campaign_id"),
        _index_where("uq_sheets_player", "server_id", "folded", where="campaign_id IS NULL", unique=True),
        # With all that a search by name reads, which then passes over no sheet's stats.
        Index("ix_sheets_names", "server_id", "owner_id", "id", "system", "unaccented"),
        _index_where("ix_sheets_npc", "campaign_id", where="campaign_id IS NOT NULL"),
        _NEVER_REUSED,
    )

    id: Mapped[Key]
    server_id: Mapped[int] = mapped_column(_child_of("servers.id"))
    owner_id: Mapped[int | None]
    campaign_id: Mapped[int | None] = mapped_column(_child_of("campaigns.id"))
    name: Mapped[str]
    folded: Mapped[str | None]  # None once deleted: the name is free, and the row stays for undo
    system: Mapped[System] = mapped_column(Text)
    hidden: Mapped[bool]
    revision: Mapped[int]
    sheet: Mapped[Sheet] = mapped_column(SheetJson())
    # How an export names it. Unlike `id`, it means the same in every database.
    uid: Mapped[str] = mapped_column(default=lambda: token_hex(8), server_default="")
    unaccented: Mapped[str | None]  # `folded`, as searches compare it

    @validates("folded")
    def _keep_unaccented(self, _: str, folded: str | None) -> str | None:
        """Sets `unaccented` whenever `folded` is set."""
        if folded is None:
            self.unaccented = None
        else:
            self.unaccented = unaccented(folded)
        return folded


class Membership(Base):
    """Stores a character's place and condition in one campaign."""

    __tablename__ = "standings"  # one row for each character in each campaign
    __table_args__ = (_index_where("ix_standings_in_fight", "campaign_id", where=IN_FIGHT),)

    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"), primary_key=True)
    sheet_id: Mapped[int] = mapped_column(_child_of("sheets.id"), primary_key=True, index=True)
    in_party: Mapped[bool]
    chosen_in: Mapped[EntryNumber | None]  # of its last /sheet use; below 0 if that came with an import
    condition: Mapped[Condition | None] = mapped_column(Json(Condition))  # None while whole
    in_fight: Mapped[bool | None]  # its condition has a place in a fight's order
    may_rejoin: Mapped[bool] = mapped_column(default=False, server_default=false())  # an import left it out


class EntryRow(Concealment, Base):
    """Stores one entry of a campaign's log."""

    __tablename__ = "entries"
    __table_args__ = (
        UniqueConstraint("campaign_id", "number"),
        _index_where("ix_entries_sheet", "sheet_id", "campaign_id", "number", where="sheet_id IS NOT NULL"),
        _index_where("ix_entries_refers", "campaign_id", "refers_to", where="refers_to IS NOT NULL"),
        _index_where("ix_entries_standing", "campaign_id", "stands_since", "number", where=_STANDING),
        _index_where("ix_entries_waiting", "campaign_id", "number", where=WAITING),
        _index_where("ix_entries_unsettled", "campaign_id", "number", where=UNSETTLED),
        _NEVER_REUSED,
    )

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"))
    number: Mapped[EntryNumber]
    interaction_id: Mapped[int | None] = mapped_column(unique=True)  # on an interaction's first entry
    at: Mapped[int]
    turn: Mapped[int]
    kind: Mapped[Kind] = mapped_column(Text)
    actor_id: Mapped[int | None]
    actor_name: Mapped[str | None]
    member_id: Mapped[int | None]  # who was appointed, dismissed or given a sheet
    channel_id: Mapped[int | None]  # as in `Caller.audience_id`; None if that is not known
    visibility: Mapped[Visibility] = mapped_column(Text)
    gm_only: Mapped[bool]
    sheet_id: Mapped[int | None] = mapped_column(_child_of("sheets.id"))
    note: Mapped[str]
    # Who wrote the note, and any words in the detail. None stands for the actor.
    note_by: Mapped[int | None]
    options_by: Mapped[int | None]
    detail: Mapped[StoredDetail | None] = mapped_column(Json(StoredDetail))
    refers_to: Mapped[EntryNumber | None]
    revealed_in: Mapped[EntryNumber | None]
    applied_in: Mapped[EntryNumber | None]  # its own, if the roll had its consequences at once
    undone_by: Mapped[EntryNumber | None]
    waiting: Mapped[bool | None]  # a roll that is listed as waiting for Reveal or Apply
    unsettled: Mapped[bool | None]  # a request, or a roll that waits for someone's tap
    reminded: Mapped[bool | None]  # it has had its reminder
    stands_since: Mapped[EntryNumber | None]  # its own, or its Restore's; None if it is undone or can't be
    targets: Mapped[list["TargetRow"]] = relationship(order_by="TargetRow.position", viewonly=True)

    @property
    def authors(self) -> Authors:
        """Returns who wrote its note, and who wrote any words in its detail."""
        return Authors(note=self.note_by or self.actor_id, options=self.options_by or self.actor_id)

    @property
    def target_ids(self) -> list[int | None]:
        """Returns the sheet id of each of its targets, in order. One that was erased is None."""
        return [target.sheet_id for target in self.targets]

    @property
    def sheet_ids(self) -> list[int]:
        """Returns the ids of its character and its targets, where it has them."""
        return [sheet_id for sheet_id in (self.sheet_id, *self.target_ids) if sheet_id is not None]

    @property
    def detail_has_words(self) -> bool:
        """Says whether its detail holds any free text, such as a label or a reason."""
        return self.detail is not None and self.detail != self.detail.without_words()


class SessionRow(Base):
    """Stores where in a campaign's log a session of play begins. It lasts until the next one does."""

    __tablename__ = "sessions"

    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"), primary_key=True)
    first_number: Mapped[EntryNumber] = mapped_column(primary_key=True)


class TargetRow(Base):
    """Stores one of the characters that an entry's roll is aimed at, or of several NPCs that it reveals."""

    __tablename__ = "targets"
    __table_args__ = (Index(None, "sheet_id", "entry_id"),)

    entry_id: Mapped[int] = mapped_column(_child_of("entries.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    # The row outlives an erased sheet, so that the other targets keep their positions.
    sheet_id: Mapped[int | None] = mapped_column(ForeignKey("sheets.id", ondelete="SET NULL"))


class ChangeRow(Base):
    """Stores the before and after of one thing that an entry changed."""

    __tablename__ = "changes"
    __table_args__ = (
        Index(None, "sheet_id", "entry_id"),
        _index_where("ix_changes_scene", "scene_of", "entry_id", where="scene_of IS NOT NULL"),
    )

    entry_id: Mapped[int] = mapped_column(_child_of("entries.id"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    sheet_id: Mapped[int | None] = mapped_column(_child_of("sheets.id"))
    change: Mapped[Change] = mapped_column(Json(Change))
    owner_before: Mapped[int | None]  # whose sheet a snapshot shows, so that /forget finds it
    owner_after: Mapped[int | None]
    # Set if the change is to the campaign itself, and not to a sheet.
    campaign_id: Mapped[int | None] = mapped_column("scene_of")

    @classmethod
    def is_of_type(cls, change_type: Literal["condition", "sheet"]) -> ColumnElement[bool]:
        """Selects the changes of that `type`. In users' text the quotation marks would be escaped."""
        return cls.change.contains(f'"type":"{change_type}"')


class DraftRow(Base):
    """Stores what waits for its Save or Import button."""

    __tablename__ = "drafts"
    __table_args__ = (Index("ix_drafts_of_a_user", "campaign_id", "user_id"), _NEVER_REUSED)

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"))
    user_id: Mapped[int]
    kind: Mapped[str]  # as in the draft
    at: Mapped[int]
    draft: Mapped[Draft] = mapped_column(Json(Draft))


class SavedRow(Base):
    """Stores a roll under a name, for one player or for the table."""

    __tablename__ = "saved_rolls"
    __table_args__ = (UniqueConstraint("campaign_id", "owner_id", "folded"), _NEVER_REUSED)

    id: Mapped[Key]
    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"))
    owner_id: Mapped[int]  # 0 for a shared one
    folded: Mapped[str]
    saved: Mapped[SavedRoll] = mapped_column(Json(SavedRoll))


class PanelRow(Base):
    """Stores what someone's panel remembers of one character."""

    __tablename__ = "panels"

    campaign_id: Mapped[int] = mapped_column(_child_of("campaigns.id"), primary_key=True)
    user_id: Mapped[int] = mapped_column(primary_key=True)
    sheet_id: Mapped[int] = mapped_column(_child_of("sheets.id"), primary_key=True, index=True)
    used_in: Mapped[int]  # the latest interaction, whose id grows with time
    memory: Mapped[PanelMemory] = mapped_column(Json(PanelMemory))


class LiveCard(Base):
    """Stores a public message that the bot keeps current."""

    __tablename__ = "live_cards"
    __table_args__ = (_index_where("ix_live_cards_stale", "server_id", where=STALE),)

    server_id: Mapped[int] = mapped_column(_child_of("servers.id"), primary_key=True)
    campaign_id: Mapped[int] = mapped_column(primary_key=True)  # a board outlives it, to say that it is gone
    number: Mapped[EntryNumber] = mapped_column(primary_key=True)  # the entry shown; 0 for the whole campaign
    message_id: Mapped[int] = mapped_column(primary_key=True)
    channel_id: Mapped[int]
    kind: Mapped[LiveKind] = mapped_column(Text)
    due: Mapped[int] = mapped_column(default=0)  # counts changes; the card is stale while it is above `shown`
    shown: Mapped[int] = mapped_column(default=0)
    retired: Mapped[bool] = mapped_column(default=False)


class Setting(Base):
    """Stores a fact that the bot's processes share, such as which commands are registered."""

    __tablename__ = "settings"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


def true_or_null(flag: bool) -> bool | None:
    """Returns a flag as the columns with a partial index store it, where NULL stands for false."""
    if flag:
        return True
    return None

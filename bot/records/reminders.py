"""Describes a reminder of what has waited too long."""

from typing import Literal, NamedTuple

from bot.records.entry_number import EntryNumber
from bot.records.gms import GmMentions
from bot.records.log import CharacterRef


class Overdue(NamedTuple):
    """Holds a turn, a Defend or a request that is still open."""

    kind: Literal["turn", "defend", "request"]
    number: EntryNumber
    since: int
    awaited: tuple[CharacterRef, ...]  # none for a fight that waits for a GM's Next
    channel_id: int
    message_id: int | None = None  # of its card

    @property
    def waits_for_a_gm(self) -> bool:
        return not self.awaited or any(who.npc for who in self.awaited)


class Reminder(NamedTuple):
    """Holds all that one channel is reminded of at once."""

    server_id: int
    channel_id: int
    campaign_id: int
    campaign: str
    overdue: list[Overdue]  # oldest first
    gms: GmMentions  # none, unless something waits for one

"""How a card that keeps itself current is named and found."""

from typing import Literal, NamedTuple

# These are stored, so never rename one.
LiveKind = Literal[
    "board",
    "request",
    "roll",
    "stub",
    "viewed",
    "action",
    "private_action",
    "turn",
    "undo",
    "tracker",
    "fight_end",
    "turn_call",
]

WHOLE_CAMPAIGN = 0  # stored in place of an entry's number


class Subject(NamedTuple):
    """What a live card shows: one entry of a campaign's log, or the campaign as it stands."""

    campaign_id: int
    number: int = WHOLE_CAMPAIGN

    @property
    def is_entry(self) -> bool:
        return self.number != WHOLE_CAMPAIGN


class Live(NamedTuple):
    """Says how to draw a card again: as which kind of card, and of what."""

    kind: LiveKind
    subject: Subject

    @property
    def follows_the_party(self) -> bool:
        """Says whether the card shows characters as they stand, as a board or a request does."""
        return self.kind == "request" or not self.subject.is_entry


class CardPlace(NamedTuple):
    """A message that holds a live card. The last three fields are its stored row's, when that was read."""

    live: Live
    channel_id: int
    message_id: int
    due: int = 0  # how many changes had been made to its subject
    is_stale: bool = False  # some of those changes had not been shown
    is_retired: bool = False  # a newer card had taken its place

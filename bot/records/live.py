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
]


class Subject(NamedTuple):
    """What a live card shows: one entry of a campaign's log, or with number 0 the campaign as it stands."""

    campaign_id: int
    number: int = 0


class Live(NamedTuple):
    kind: LiveKind
    subject: Subject

    @property
    def follows_the_party(self) -> bool:
        """It changes with its characters too, so the database must know of it from the start."""
        return self.kind == "request" or not self.subject.number


class CardPlace(NamedTuple):
    """A message that holds a live card."""

    live: Live
    channel_id: int
    message_id: int
    due: int = 0  # how many changes had been made to its subject when this was read
    retired: bool = False  # a newer card has taken its place

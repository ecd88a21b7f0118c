"""How a card that keeps itself current is named."""

from typing import Literal, NamedTuple

# These are stored, so never rename one.
LiveKind = Literal["board", "request", "roll", "stub", "viewed", "action", "private_action", "turn", "undo"]


class Subject(NamedTuple):
    """What a live card shows: one entry of a campaign's log, or with number 0 the campaign as it stands."""

    campaign_id: int
    number: int = 0


class Live(NamedTuple):
    kind: LiveKind
    subject: Subject

"""An import that waits for its Import button."""

from bot.records.transfer import Incoming
from bot.rules.document import Document


class Draft(Document):
    incoming: tuple[Incoming, ...]
    basis: tuple[tuple[int, int] | None, ...]  # the id and revision of each known sheet, as previewed

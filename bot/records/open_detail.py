"""The base of an entry's detail that has nothing to keep from anyone."""

from typing import Self

from bot.rules.document import Document


class OpenDetail(Document):
    """Answers what every detail is asked, for one that has no number for GMs only."""

    @property
    def has_gm_numbers(self) -> bool:
        return False

    def for_players(self) -> Self:
        return self

    def without_words(self) -> Self:
        """Returns it without any free text. By default it has none."""
        return self

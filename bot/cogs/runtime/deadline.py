"""Works out whether Discord still waits for the answer to an interaction."""

import asyncio

import discord

from bot.cogs.runtime.discord_errors import UNKNOWN_INTERACTION, has_code

# In seconds from when Discord made the interaction.
FIRST_ANSWER = 3
LAST_ANSWER = 15 * 60
PATIENCE = 1.5  # seconds before a slow answer is deferred


class ClockSkew:
    """How far this machine's clock seems to be ahead of Discord's."""

    seconds = 0.0


class Deadline:
    """Tracks how long one interaction has left.

    A clock can only suggest that an interaction is late. Discord's reply to a deferral settles it.
    """

    def __init__(self, interaction: discord.Interaction, skew: ClockSkew) -> None:
        self._response = interaction.response
        self._skew = skew
        self._clock = asyncio.get_running_loop().time
        self._lag = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        skew.seconds = min(skew.seconds, self._lag)  # nothing arrives before it is sent
        self._age_on_arrival = self._lag - skew.seconds
        self._made_at = self._clock() - self._age_on_arrival
        self._greatest_age: float | None = None  # unknown until a deferral has been tried

    @property
    def is_near(self) -> bool:
        """Says whether the interaction is unanswered, and old enough to need deferring."""
        return not self._response.is_done() and self._age() >= PATIENCE

    @property
    def is_open(self) -> bool:
        """Says whether the interaction seems young enough for Discord to take a first response."""
        return self._age() < FIRST_ANSWER

    @property
    def has_passed(self) -> bool:
        """Says whether Discord is known to have given up. Safe to ask from any thread."""
        return self._greatest_age is not None and self._age() >= self._greatest_age

    def note_deferral(self) -> None:
        """Extends the deadline, since Discord has taken a deferral."""
        self._greatest_age = max(LAST_ANSWER, self._age_on_arrival + LAST_ANSWER - FIRST_ANSWER)
        if self._age_on_arrival >= PATIENCE:  # it looked late and was in time, so the clock may be ahead
            self._skew.seconds = self._lag

    def note_failed_deferral(self, failure: Exception) -> None:
        """Fixes the deadline at the first answer's, or in the past if Discord has given up already."""
        if has_code(failure, UNKNOWN_INTERACTION):
            self._greatest_age = 0
        else:
            self._greatest_age = FIRST_ANSWER

    def _age(self) -> float:
        return self._clock() - self._made_at

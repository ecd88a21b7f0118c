"""Whether Discord still waits for the answer to an interaction."""

import asyncio

import discord

from bot.cogs.runtime.defer_timer import PATIENCE

FIRST_ANSWER, LAST_ANSWER = 3, 15 * 60  # seconds from when Discord made it
_UNKNOWN_INTERACTION = 10062


class Skew:
    """How far this machine's clock seems to be ahead of Discord's."""

    seconds = 0.0


class Deadline:
    """A clock can only suggest that an interaction is late. Discord's reply to a deferral settles it."""

    def __init__(self, interaction: discord.Interaction, skew: Skew) -> None:
        self._response, self._skew = interaction.response, skew
        self._clock = asyncio.get_running_loop().time
        self._lag = (discord.utils.utcnow() - interaction.created_at).total_seconds()
        skew.seconds = min(skew.seconds, self._lag)  # nothing arrives before it is sent
        self._age_on_arrival = self._lag - skew.seconds
        self._made = self._clock() - self._age_on_arrival
        self._ends: float | None = None  # as an age

    @property
    def near(self) -> bool:
        return not self._response.is_done() and self._age() >= PATIENCE

    @property
    def passed(self) -> bool:
        """Safe to ask from any thread."""
        return self._ends is not None and self._age() >= self._ends

    def deferred(self) -> None:
        self._ends = max(LAST_ANSWER, self._age_on_arrival + LAST_ANSWER - FIRST_ANSWER)
        if self._age_on_arrival >= PATIENCE:  # it looked late and was in time, so the clock may be ahead
            self._skew.seconds = self._lag

    def not_deferred(self, failure: Exception) -> None:
        self._ends = 0 if getattr(failure, "code", None) == _UNKNOWN_INTERACTION else FIRST_ANSWER

    def _age(self) -> float:
        return self._clock() - self._made

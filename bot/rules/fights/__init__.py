"""What each game adds for a fight: its initiative, its damage, and when a character is down."""

from bot.rules.fights.flux import damage as flux_damage

__all__ = ["flux_damage"]

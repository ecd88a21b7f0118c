"""Threefold: a Discord bot for the Flux, Degree and Effort systems."""

from bot.compat import forwarding

forwarding.install()

"""Threefold: a Discord bot for the Flux, Degree and Effort systems."""

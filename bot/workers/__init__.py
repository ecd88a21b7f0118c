"""Runs heavy work outside the bot's own process."""

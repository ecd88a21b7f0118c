"""Slash commands, autocomplete and buttons: read options, call `play`, send a card."""

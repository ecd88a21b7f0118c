"""Slash commands, autocomplete and buttons: read the options, call `play`, send a card."""

"""Converts rows that earlier revisions stored. Nothing here imports from `bot`."""

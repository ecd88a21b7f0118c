"""Keeps code written against an earlier release working. Nothing else in `bot` uses what is here."""

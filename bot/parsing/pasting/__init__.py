"""Reads stats as people paste them from their notes, and says what it had to guess."""

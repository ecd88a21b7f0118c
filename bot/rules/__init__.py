"""The rules engine. Pure: no Discord, no database, no randomness of its own."""

"""The rules engine. Pure: no Discord, no database, no randomness of its own."""

__all__ = ["degree", "dice", "effort", "expressions", "flux", "house", "odds", "reserves"]

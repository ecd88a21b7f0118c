"""The rules engine. Pure: no Discord, no database, no randomness of its own."""

__all__ = ["degree", "dice", "effort", "expressions", "fights", "flux", "house", "odds", "reserves"]

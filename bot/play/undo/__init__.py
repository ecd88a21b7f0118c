"""Undo and Restore."""

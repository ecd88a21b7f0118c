"""Exact chances, worked out with the same scoring functions as the rolls."""

__all__ = ["degree", "effort", "flux"]

"""Effort: its rolls, attacks and panel."""

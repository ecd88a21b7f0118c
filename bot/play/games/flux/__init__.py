"""Flux: its rolls, attacks and panel."""

"""Degree: its rolls, attacks and panel."""

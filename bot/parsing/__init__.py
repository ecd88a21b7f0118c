"""Reads stats as people type and paste them, and puts them on a sheet."""

"""Keeps posted cards, such as boards and trackers, equal to the database. Nothing here knows Discord."""

"""Keeps posted cards, such as boards and trackers, equal to the database. It never calls Discord itself."""

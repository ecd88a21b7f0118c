"""Reads the clauses of an action or a weapon, such as `costs 8 MP deals 2d6 targets 3`."""

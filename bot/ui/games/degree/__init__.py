"""How Degree reads on cards."""

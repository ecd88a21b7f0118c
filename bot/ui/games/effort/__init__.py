"""How Effort reads on cards."""

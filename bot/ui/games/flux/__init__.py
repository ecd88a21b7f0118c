"""How Flux reads on cards."""

"""What the cards that keep themselves current are drawn from, and where each one is."""

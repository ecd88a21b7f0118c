"""What happened, as plain values: `play` makes them, `store` keeps them, `ui` shows them."""

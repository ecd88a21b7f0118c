"""Charts, and dice drawn as pictures."""

"""Makes characters and changes their entries, by taps and forms."""

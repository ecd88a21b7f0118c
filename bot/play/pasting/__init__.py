"""Makes and changes sheets from typed or pasted stats, by way of a preview if anything was guessed."""

"""The card of a recap: a few lines that tell the session, and a chart of each character's health."""

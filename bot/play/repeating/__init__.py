"""Making a roll once more: Again, and saved rolls."""

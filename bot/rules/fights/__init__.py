"""What each game adds for a fight: its initiative, its damage, and when a character is down."""

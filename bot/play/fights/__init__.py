"""Fights: who is in one, whose turn it is, and attacks. A game gives only its initiative and its attack."""

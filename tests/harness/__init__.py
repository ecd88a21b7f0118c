"""The real bot in simcord, driven as people drive it."""

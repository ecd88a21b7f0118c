"""The real bot in simcord, driven as people drive it. The tests and the benchmarks both stand on this."""

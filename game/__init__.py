"""Trick or ReTreat: build mazes, watch an AI learn them, and race it."""

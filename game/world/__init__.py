"""Levels, their rules, and the transition table that everything else steps."""

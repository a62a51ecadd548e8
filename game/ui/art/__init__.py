"""The font and the sprites."""

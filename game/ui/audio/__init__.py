"""Effects and tunes."""

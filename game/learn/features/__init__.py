"""What a move looks like to an agent that has no table."""

"""What an agent believes, drawn over a board from plain arrays for one slice of its table."""

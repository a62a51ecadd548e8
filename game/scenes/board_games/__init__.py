"""The cabinets: one screen plays tic-tac-toe and four in a row."""

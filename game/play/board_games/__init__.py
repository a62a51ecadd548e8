"""Tic-tac-toe and four in a row, against a robot that trains as you play."""

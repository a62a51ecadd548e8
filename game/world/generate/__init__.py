"""Random mazes and random walls."""

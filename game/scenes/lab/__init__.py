"""The training and watch screens."""

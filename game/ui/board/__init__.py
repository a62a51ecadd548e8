"""A level on the screen."""

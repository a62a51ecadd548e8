"""The window, input, widgets, art and sound that the scenes share."""

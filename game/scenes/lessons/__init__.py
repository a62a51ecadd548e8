"""The list of lessons, and the training screen with a lesson above its board."""

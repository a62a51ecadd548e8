"""The level editor's screen and dialogs."""

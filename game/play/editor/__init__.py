"""The level editor without its screen: edits, undo, tools, and the solver's verdict."""

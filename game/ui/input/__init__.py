"""Keys, the mouse and gamepads, as the game's own events."""

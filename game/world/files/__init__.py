"""Levels as text: reading what people type, writing, and share codes."""

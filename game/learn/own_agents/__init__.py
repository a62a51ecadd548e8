"""Agents that users write. Each runs in a process of its own, and only when it is chosen."""

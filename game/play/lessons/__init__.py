"""Lessons: their files, and noticing when a task is done."""

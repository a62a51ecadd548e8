"""Saving, loading and exporting from the lab."""

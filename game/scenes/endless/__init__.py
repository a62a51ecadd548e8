"""The endless mode's screens."""

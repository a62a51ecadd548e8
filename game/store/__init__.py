"""What the user keeps: settings, progress, levels and brains."""

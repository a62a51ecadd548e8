"""The panels beside and below the lab's boards."""

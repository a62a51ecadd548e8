"""The lab's boards, and the table that can take their place."""

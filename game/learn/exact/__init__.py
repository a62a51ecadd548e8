"""Exact answers from the table: best values, a policy's worth, and verdicts."""

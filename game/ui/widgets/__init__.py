"""Controls, and what they stand on."""

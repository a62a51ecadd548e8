"""Running an agent, and reading and judging what it has learned."""

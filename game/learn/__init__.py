"""The exact solver, the agents, and how well they have learned."""

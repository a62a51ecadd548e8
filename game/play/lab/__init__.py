"""Training and watching an agent, with no screen."""

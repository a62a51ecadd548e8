"""Help that the textbook does not give. Each aid can be switched, and is listed when it is on."""

"""One screen each: commands become calls, and state becomes drawing."""

"""One class in one file for each learning rule. `registry` lists them."""

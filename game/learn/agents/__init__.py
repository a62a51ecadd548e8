"""One file for each learning rule. `registry` lists them."""

"""Two ways to run the same agent classes quickly: on lists, or compiled by numba."""

"""The kinds that are about local search, and the problems that they search."""

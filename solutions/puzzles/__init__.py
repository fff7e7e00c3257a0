"""Exact answers to puzzles about a search: the best leaves, the best order, and unknowns."""

"""Marking answers against a paper, and what a student may learn of that."""

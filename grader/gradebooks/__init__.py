"""Filling a platform's gradebook."""

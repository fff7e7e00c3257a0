"""Rosters, and telling one student from another."""

"""Kinds of question, answer types, assignments, papers and sets. Private for now."""

__all__: list[str] = []

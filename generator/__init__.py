"""Seeded drawing of shapes, leaves and orderings. It touches no files, and is private for now."""

__all__: list[str] = []

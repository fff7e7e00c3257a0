"""The jobs of `plyset export`."""

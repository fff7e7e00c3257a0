"""Serving practice, on this computer or in a browser."""

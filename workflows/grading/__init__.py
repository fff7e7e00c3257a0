"""The job of `plyset grade`."""

"""The job of `plyset demo`."""

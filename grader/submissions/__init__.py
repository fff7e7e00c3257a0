"""Reading submitted files, and finding whose they are."""

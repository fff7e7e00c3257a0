"""What the marks of a whole class show."""

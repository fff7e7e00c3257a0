"""What an instructor writes: the assignment, its points, its words and its deadline."""

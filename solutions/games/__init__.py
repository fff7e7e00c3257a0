"""Real games. Each gives its rules, and unfolds into a tree for the one search to solve."""

"""What changes or holds a score after marking: lateness, scores by hand and doubts."""

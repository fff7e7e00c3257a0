"""What a course platform's downloads say: who sent a file, and when."""

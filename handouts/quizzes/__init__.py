"""Question banks for the quizzes of learning platforms."""

"""The pages that follow grading: each student's feedback, and the class page."""

"""The page on which a student answers their paper."""

"""The page that makes new problems, marks them and steps through them."""

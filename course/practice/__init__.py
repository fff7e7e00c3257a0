"""Problems that a student may see solved: new ones, their own trees, and twins."""

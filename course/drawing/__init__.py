"""Drawing the papers of a class, keeping them through edits, and measuring how fair they are."""

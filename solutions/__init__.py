"""The reference solver. Pure functions, with exact arithmetic."""

from .errors import InputError
from .solution import Solution, alphabeta, minimax
from .trees import Tree

__all__ = ["InputError", "Solution", "Tree", "alphabeta", "minimax"]

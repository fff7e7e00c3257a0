"""Other libraries' alpha-beta, each given the same nested lists through the lightest adapter."""

import math

import pyspiel
from aima.games import alpha_beta_search
from easyAI import Negamax
from open_spiel.python.algorithms import minimax


class AimaGame:
    """A state is a subtree. aima asks only who moves at the root."""

    def to_move(self, state):
        return "MAX"

    def actions(self, state):
        return range(len(state))

    def result(self, state, move):
        return state[move]

    def terminal_test(self, state):
        return type(state) is not list

    def utility(self, state, player):
        return state


def aima(tree):
    return alpha_beta_search(tree, AimaGame())


class EasyGame:
    def __init__(self, tree):
        self.path = [tree]

    def possible_moves(self):
        return list(range(len(self.path[-1])))

    def make_move(self, move):
        self.path.append(self.path[-1][move])

    def unmake_move(self, move):
        self.path.pop()

    def switch_player(self):
        pass

    def is_over(self):
        return type(self.path[-1]) is not list

    def scoring(self):
        return self.path[-1] if len(self.path) % 2 else -self.path[-1]


def easyai(tree, depth):
    return Negamax(depth, win_score=math.inf)(EasyGame(tree))


class SpielState:
    def __init__(self, node, player=0):
        self.node, self.player = node, player

    def is_terminal(self):
        return type(self.node) is not list

    def player_return(self, player):
        return self.node

    def current_player(self):
        return self.player

    def legal_actions(self):
        return range(len(self.node))

    def clone(self):
        return SpielState(self.node, self.player)

    def apply_action(self, action):
        self.node, self.player = self.node[action], 1 - self.player


def openspiel(tree, depth):
    """Any two-player, zero-sum game will do for the checks that precede its search."""
    game = pyspiel.load_game("tic_tac_toe")
    return minimax.alpha_beta_search(game, SpielState(tree), None, depth, 0)[1]

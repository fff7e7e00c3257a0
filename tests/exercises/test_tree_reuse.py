"""Tree kinds that reuse a game's tree."""

import pytest

import naive
from helpers import marked, papers, plyset, validator, write
from plyset.course.drawing.fairness import fairness
from plyset.course.settings.assignments import read_assignment
from plyset.exercises.kind import frames
from plyset.solutions import InputError

OPENING = 'kind = "tictactoe"; board = ".../.../..."; symmetry = true'
SEARCHES = [
    'kind = "alphabeta"; reuse = "q1"',
    'kind = "alphabeta"; reuse = "q2"; direction = "right-to-left"',
    'kind = "reorder"; reuse = "q1"',
]


def sheet(*questions):
    return "".join(f"[[question]]\n{q}\n".replace("; ", "\n") for q in questions)


def test_the_opening_is_searched_both_ways_and_reordered():
    [paper] = papers(sheet(f'{OPENING}; ask = ["leaves"]', *SEARCHES), count=1)
    game, left, right, reordered = paper.questions
    leaves = list(game.key["leaves"].values())
    tree = [leaves[:5], leaves[5:10], leaves[10:]]
    assert len(left.key["pruned"]) == naive.skipped(tree)
    assert len(right.key["pruned"]) == naive.skipped(tree, direction="right-to-left")
    assert (left.key["value"], 12 - reordered.key["skipped"]) == (1, 4)
    names = "c11 c12 c1 c2 c3 c4 c5 c6 c7 c8 c9 c10"
    assert marked(reordered, names, "tree").verdict == "correct"


@pytest.mark.parametrize(
    "game",
    [
        f"{OPENING}; win = 9",
        'kind = "nim"; piles = [1, 3]',
        'kind = "pursuit"; size = 3; hunter = [1, 1]; rabbit = [3, 3]; first = "hunter"; plies = 1',
    ],
)
@pytest.mark.parametrize("kind", ["minimax", "alphabeta", "reorder", "chance"])
def test_the_paper_has_positions_and_no_values(game, kind):
    [paper] = papers(sheet(game, f'kind = "{kind}"; reuse = "q1"'), count=1)
    figure, solved = (getattr(paper.questions[1].problem, x) for x in ("figure", "solved_figure"))
    assert (len(figure.boards), figure.labels) == (len(figure.shape.children), {})
    assert solved.labels.keys() >= set(solved.shape.leaves)
    assert set(str(paper.as_json()["questions"][1]["tree"])) == set("[], '?")
    validator("paper").validate(paper.as_json())
    plyset("check", write("paper.json", paper.as_json()), write("answers.json", paper.key()))


def test_stepping_through_keeps_the_boards_and_crosses_arcs_as_it_goes():
    [paper] = papers(sheet(OPENING, SEARCHES[0]), count=1)
    figures = [frame.figure for frame in frames(paper.questions[1].problem)]
    assert {len(figure.boards) for figure in figures} == {16}
    assert (len(figures[0].crossed), len(figures[-1].crossed)) == (
        0,
        len(paper.questions[1].key["pruned"]),
    )


def test_an_unknown_leaf_stands_among_the_positions():
    [paper] = papers(sheet(OPENING, 'kind = "unknown"; reuse = "q1"'), count=1)
    assert list(paper.questions[1].problem.figure.labels.values()) == ["X"]


def test_boards_are_drawn_at_the_nodes_or_else_under_their_names(monkeypatch):
    [paper] = papers(sheet(f"{OPENING}; points = 0", SEARCHES[0]), count=1)
    write("paper.json", paper.as_json())
    assert "XO.  X.O  X..  X..  X..  OX." in plyset("show").stdout
    monkeypatch.setenv("COLUMNS", "45")
    assert "b1    b2    b3\nX..   .X.   ...\n...   ...   .X." in plyset("show").stdout


def test_drawn_boards_prune_alike_and_the_player_to_move_is_the_root():
    class_ = papers(sheet('kind = "tictactoe"', *SEARCHES))
    counts = {
        (*(len(q.key["pruned"]) for q in p.questions[1:3]), p.questions[3].key["skipped"])
        for p in class_
    }
    assert len(counts) == 1
    assert all(counts.pop())
    assert all(p.questions[2].key["value"] == p.questions[0].key["value"] for p in class_)
    assert {p.questions[2].instance["root"] for p in class_} == {"min"}


def test_a_shared_answer_is_warned_of_only_where_it_was_drawn():
    def warnings(game):
        text = sheet(game, SEARCHES[0])
        return fairness(read_assignment(text), papers(text, count=12)).warnings

    assert warnings(OPENING) == []
    assert "raise stones, and do not reuse them." in warnings('kind = "nim"; stones = 3')[1]


@pytest.mark.parametrize(
    ("questions", "complaint"),
    [
        ([OPENING, f'{SEARCHES[0]}; root = "min"'], "MAX is to move in the reused game"),
        (['kind = "nim"; piles = [2, 2, 3]', SEARCHES[0]], "734 leaves, past the limit of 128"),
        (['kind = "knight"', SEARCHES[0]], "no game tree to reuse"),
        ([OPENING, 'kind = "nim"; reuse = "q1"'], "cannot reuse another question"),
    ],
)
def test_refusals(questions, complaint):
    with pytest.raises(InputError, match=complaint):
        papers(sheet(*questions), count=1)


@pytest.mark.parametrize("kind", ["minimax", "alphabeta"])
def test_a_move_may_be_written_as_the_game_has_it(kind):
    opening = '[[question]]\nkind = "tictactoe"\nboard = ".../.../..."\nsymmetry = true\n'
    [paper] = papers(f'{opening}[[question]]\nkind = "{kind}"\nreuse = "q1"\nask = ["move"]', 1)
    verdicts = [marked(paper.questions[1], move).verdict for move in (5, "square 5", "b3", 9, 10)]
    assert verdicts == ["correct", "correct", "correct", "wrong", "invalid"]

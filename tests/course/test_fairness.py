"""Copy scores, lazy scores and equal work."""

from statistics import mean

import pytest

import naive
from helpers import drawn, generate, marked, papers
from plyset.course.drawing.copy_scores import copy_scores
from plyset.course.drawing.fairness import fairness
from plyset.course.settings.assignments import read_assignment


def sheet(*questions):
    return "".join("[[question]]\n" + each.replace("; ", "\n") + "\n" for each in questions)


def scores(*questions):
    """The scores of the last question's parts, with every classmate tried."""
    text = sheet(*questions)
    return copy_scores(read_assignment(text), papers(text, 24), classmates=24)[-1].parts


def test_the_copy_score_is_what_the_grader_gives_for_a_classmates_key():
    class_ = drawn("alphabeta", count=24)
    for part, found in scores('kind = "alphabeta"').items():
        pairs = ((mine, theirs) for mine in class_ for theirs in class_ if mine is not theirs)
        earned = mean(marked(mine, theirs.key[part], part).score for mine, theirs in pairs)
        assert found.copy == pytest.approx(float(earned))
        assert found.copy <= found.lazy <= 0.4


@pytest.mark.parametrize(
    ("settings", "part"),
    [
        ('kind = "alphabeta"; ordering = "worst"', "pruned"),
        ('kind = "extremal"; depth = 2; branching = 3', "leaves"),
        ('kind = "reorder"; values = [1]; branching = 2', "tree"),
        ('kind = "minimax"; values = [1]; ask = ["nodes"]', "nodes"),
    ],
)
def test_an_answer_that_needs_no_work_is_found(settings, part):
    assert scores(settings)[part].lazy == 1


def test_generate_prints_both_scores_and_warns_of_a_part_with_a_cure():
    text = sheet('kind = "alphabeta"; ordering = "worst"', 'kind = "minimax"; tree = [1, 2]')
    result = generate(text, [f"s{n}" for n in range(12)], "--seed", "x")
    assert "q1.pruned  100%  100%" in result.stdout
    assert "q2" not in result.output
    assert "over half of pruned. A worst case prunes nothing, so ask for" in result.stderr


def test_the_roots_value_in_every_cell_earns_less_than_half():
    assert scores('kind = "alphabeta"; ask = ["returned"]')["returned"].lazy < 0.5


@pytest.mark.parametrize("source", ['kind = "tictactoe"', 'kind = "alphabeta"; branching = 2'])
def test_a_reused_tree_is_never_printed_in_its_best_order(source):
    for paper in papers(sheet(source, 'kind = "reorder"; reuse = "q1"'), 10):
        asked = paper.questions[1]
        assert marked(asked, asked.tree.nested(), "tree").verdict == "wrong"


def test_shapes_differ_in_their_rows_at_equal_work():
    trees = [asked.instance["tree"] for asked in drawn("alphabeta", 'depth = "3..4"')]
    assert len({(len(naive.leaves(tree)), naive.skipped(tree)) for tree in trees}) == 1
    assert len({len(naive.names(tree)) for tree in trees}) > 1


def test_either_player_wins_at_nim_about_as_often():
    class_ = drawn("nim", 'stones = "12..20"; ask = ["winner"]', count=40)
    winners = [asked.key["winner"] for asked in class_]
    assert 12 <= winners.count("second") <= 28


@pytest.mark.parametrize(
    ("settings", "unit"),
    [
        ('kind = "nim"; ask = ["proof"]', "nodes in the proof"),
        ('kind = "tictactoe"; empty = 6; plies = 4; ask = ["value"]', "leaves in the tree"),
    ],
)
def test_work_that_cannot_be_equal_is_close_and_is_reported(settings, unit):
    class_ = papers(sheet(settings), 11)
    questions = [paper.questions[0] for paper in class_]
    work = [q.key["proof"] if "proof" in q.key else len(q.tree.leaves) for q in questions]
    assert min(work) < max(work) <= 1.15 * min(work)
    assert fairness(read_assignment(sheet(settings)), class_).figures == [
        f"q1: the work differs between students, from {min(work)} to {max(work)} {unit}."
    ]


@pytest.mark.parametrize("settings", ["", '; heuristic = "manhattan"'])
def test_a_knights_target_is_never_a_counterexample(settings):
    for asked in drawn("knight", f'ask = ["counterexample"]{settings}', count=40):
        assert marked(asked, asked.instance["target"]).verdict == "wrong"


def test_the_smallest_minimax_tree_has_either_move_as_its_best():
    assert {q.key["move"] for q in drawn("minimax", "depth = 2; branching = 2")} == {"b1", "b2"}

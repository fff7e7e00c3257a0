"""Trees with names, players and leaves of the instructor's own."""

import json
import re

import pytest

import naive
from helpers import (
    drawn,
    marked,
    marked_together,
    near_misses,
    papers,
    plyset,
    question,
    refusal,
    write,
)
from plyset.course.practice.problems import PracticeOptions, drawn_paper
from plyset.exercises.kinds import KINDS
from plyset.handouts.pictures.svg import figure_svg
from plyset.solutions import alphabeta
from plyset.solutions.names import letters

POSITIONAL = re.compile(r"\b[a-e]\d+\b")
LECTURE = {"A": {"B": {"D": 3, "E": 12}, "C": {"F": 2, "G": 4, "H": 6}}}
TWO_ROWS = "tree = [[3, 12], [2, 4]]"


@pytest.mark.parametrize(
    "kind", ["minimax", "alphabeta", "extremal", "unknown", "reorder", "chance", "deepening"]
)
def test_labels_change_no_mark_and_are_the_only_names(kind):
    settings = f"ask = {list(KINDS[kind].parts)}; depth = 3; branching = 2"
    [plain] = drawn(kind, settings, count=1)
    [paper] = papers(
        f'[[question]]\nkind = "{kind}"\nlabels = "letters"\n' + settings.replace("; ", "\n"), 1
    )
    [named] = paper.questions
    labels = dict(zip(naive.names(plain.instance["tree"]).values(), letters(15), strict=True))
    said = [figure_svg(named.problem.solved_figure)]
    for part, key in plain.key.items():
        for given in [key, *list(near_misses(key))[:8], "?", "root"]:
            text = json.dumps(given)
            for form in (given, text.replace('"', "")):
                renamed = POSITIONAL.sub(lambda name: labels.get(name[0], "Z"), json.dumps(form))
                ours, theirs = marked(plain, form, part), marked(named, json.loads(renamed), part)
                assert (ours.verdict, ours.score) == (theirs.verdict, theirs.score), renamed
                said += [theirs.feedback, str(theirs.read_as)]
    write("paper.json", paper.as_json() | {"check": "full"})
    said += [plyset(command, "paper.json").stdout for command in ("show", "solve", "explain")]
    assert not POSITIONAL.findall(" ".join(said))
    assert "letter for its row" not in " ".join(said)


@pytest.mark.parametrize(
    ("part", "given", "verdict"),
    [
        ("pruned", "g and h.", "correct"),
        ("pruned", "C-G, C->H", "correct"),
        ("pruned", "CG, CH", "correct"),
        ("pruned", "(C, G), (C, H)", "correct"),
        ("pruned", "GH", "invalid"),
        ("pruned", "C G", "invalid"),
        ("pruned", "c4, c5", "invalid"),
        ("pruned", "n/a", "wrong"),
        ("move", "A to B", "correct"),
        ("move", "AB", "correct"),
        ("value", "A = 3", "correct"),
        ("value", "B = 3", "invalid"),
        ("visited", "D-F", "correct"),
        ("returned", "A = B = 3, C <= 2", "correct"),
        ("windows", "A: -inf, inf; B: (-inf, inf); C: [3, inf]", "correct"),
        ("windows", "A: a=-inf, b=inf; B: a=-inf, b=inf; C: (a=3, b=inf)", "correct"),
        ("windows", "A = -inf, inf, B = -inf, inf, C = 3, inf", "correct"),
    ],
)
def test_labels_are_read_as_people_type_them(part, given, verdict):
    assert marked(question("alphabeta", part, tree=LECTURE), given).verdict == verdict


def test_a_label_wins_over_an_arc_that_it_spells_and_over_a_place():
    asked = question("alphabeta", "pruned", tree={"A": {"B": {"b1": 3}, "C": {"E": 2, "AB": 4}}})
    assert [marked(asked, given).verdict for given in ("AB", "A-B")] == ["correct", "wrong"]
    assert marked(asked, "b1").read_as == ["b1"]


def test_letters_go_on_past_z_without_reserved_words():
    assert letters(28)[24:] == ("Y", "Z", "AA", "AB")
    assert not {"NO", "OR", "TO"} & set(letters(700))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("tree = { A = { B = 1, b = 2 } }", 'tree: two nodes are named "b"'),
        ("tree = { A = { 12 = 1 } }", '"12" cannot name a node'),
        ('tree = { A = { "<b>" = 1 } }', '"<b>" cannot name a node'),
        ("tree = { A = { None = 1 } }", "another meaning"),
        ("tree = { A = { Root = 1 } }", "another meaning"),
        ("tree = { A = 1, B = 2 }", "one root with children"),
        ("tree = { A = { B = [1, 2] } }", '"B" needs a value, or children with names'),
        ('tree = { A = { B = "x" } }', "tree: leaf B: "),
        ('tree = { A = { B = 1 } }; labels = "letters"', "Remove labels"),
        (f'{TWO_ROWS}; labels = ["A", "B"]', "labels: the tree has 7 nodes, but this has 2 names"),
        (f'{TWO_ROWS}; players = {{ c1 = "max" }}', "players: c1 is a leaf"),
        (f'{TWO_ROWS}; players = {{ a1 = "min" }}', "with root or layers"),
        (f'{TWO_ROWS}; layers = ["min"]; root = "max"', "Make them agree"),
        ('players = { b1 = "max" }', "the same shape for everyone"),
        ('tree = [1, "?"]; ordering = "best"', 'every leaf to be "?"'),
        ('tree = [1, "?"]; depth = 2', "depth would do nothing"),
    ],
)
def test_what_cannot_be_used_is_refused(settings, message):
    assert message in refusal("alphabeta", settings)


def test_drawn_leaves_keep_the_shape_and_the_given_leaves_at_equal_work():
    shape = [[["?", 7], ["?", "?"]], [["?", "?", "?"], [0, "?"]], "?"]
    players = {"c3": "min"}
    class_ = papers(f"""
        [[question]]
        kind = "alphabeta"
        tree = {json.dumps(shape)}
        labels = "letters"
        players = {{ G = "min" }}
        [[question]]
        kind = "alphabeta"
        reuse = "q1"
        layers = ["max"]
        players = {{ C = "min" }}
        [[question]]
        kind = "minimax"
        reuse = "q1"
        root = "min"
    """, 8)  # fmt: skip
    trees = [paper.questions[0].instance["tree"] for paper in class_]
    assert len(set(map(str, trees))) == 8
    assert all(naive.filled(shape, naive.leaves(tree)) == tree for tree in trees)
    assert {(naive.leaves(tree)[1], naive.leaves(tree)[7]) for tree in trees} == {(7, 0)}
    assert len({naive.skipped(tree, players=players) for tree in trees}) == 1
    second = dict.fromkeys(["b1", "c1", "c2", "c3", "c4"], "max") | {"b2": "min"}
    assert len({naive.skipped(tree, players=second) for tree in trees}) == 1
    for paper, tree in zip(class_, trees, strict=True):
        assert paper.questions[1].key["value"] == naive.alphabeta(tree, players=second).value
        swapped = naive.alphabeta(tree, players=players, mistake="players")
        assert paper.questions[2].key["value"] == swapped.value
        assert paper.questions[2].key["move"] in {"B", "C", "D"}


def test_a_drawn_tree_has_equal_work_under_its_layers():
    class_ = drawn("alphabeta", 'layers = ["min", "min", "max"]', count=6)
    below = {f"b{n}": "min" for n in range(1, 4)}
    runs = [naive.alphabeta(q.instance["tree"], root="min", players=below) for q in class_]
    assert [q.key["pruned"] for q in class_] == [run.pruned for run in runs]
    assert len({len(run.visited) for run in runs}) == 1


def test_the_paper_says_and_shows_who_moves():
    asked = question("alphabeta", "value pruned", tree=LECTURE, players={"C": "max"})
    assert "the players take turns. But MAX moves at C." in asked.paragraphs[-1]
    write("tree.json", LECTURE)
    assert "the rows are MAX, MAX." in plyset("explain", "tree.json", "--layers", "max").stdout
    assert asked.problem.figure.players[:3] == ("max", "min", "max")
    swapped = marked_together(asked, {"value": 2, "pruned": "none"})
    assert swapped["pruned"].verdict == "correct"


def test_siblings_that_differ_only_in_players_are_reordered_by_name():
    asked = question("reorder", "tree", tree=[[1, 2], [1, 2]], players={"b2": "max"})
    assert marked(asked, asked.key["tree"]).verdict == "correct"
    assert marked(asked, [[1, 2], [1, 2]]).verdict == "invalid"


def test_a_game_keeps_its_players():
    settings = 'piles = [1, 2]; [[question]]; kind = "alphabeta"; reuse = "q1"; layers = ["max"]'
    assert "the reused game says who moves" in refusal("nim", settings)


def test_a_label_is_not_taken_for_a_word_of_the_game():
    [paper] = papers(
        '[[question]]\nkind = "nim"\npiles = [2]\n[[question]]\nkind = "minimax"\nreuse = "q1"\n'
        'labels = ["Start", "Pile", "Piles", "End"]',
        count=1,
    )
    verdicts = {marked(paper.questions[1], given, "move").verdict for given in ("pile", "piles")}
    assert verdicts == {"correct", "wrong"}


def test_practice_takes_a_named_tree():
    options = PracticeOptions(kind="alphabeta", tree=json.dumps(LECTURE))
    assert drawn_paper(options.assignment(), "").questions[0].key["pruned"] == ["G", "H"]


def test_commands_and_the_library_take_names_and_layers():
    def solved(*arguments):
        return json.loads(plyset("solve", *arguments, "--format", "json").stdout)

    assert solved(json.dumps(LECTURE)) == dict(alphabeta(LECTURE))
    assert solved(json.dumps(LECTURE))["pruned"] == ["G", "H"]
    assert solved("[1, 2]", "--labels", "Top, Left,Right")["move"] == "Right"
    assert solved("[[1, 5], [2, 3]]", "--layers", "max,max")["value"] == 5
    assert "Use max and min" in plyset("solve", "[1]", "--layers", "mix", code=2).output


def lettered(kind, part, branching, depth):
    tree = naive.filled(naive.even(branching, depth), (n * 7 % 23 for n in range(99)))
    return drawn(kind, f'tree = {tree}; labels = "letters"; ask = ["{part}"]', count=1)[0]


def with_both_ends(asked, names):
    shape = asked.problem.tree.shape
    return ", ".join(shape.name(shape.parents[shape.node(name)]) + name for name in names)


def test_two_ends_that_also_spell_a_label_are_never_misread():
    move, path = lettered("minimax", "move", 3, 3), lettered("minimax", "path", 3, 3)
    assert marked(move, with_both_ends(move, [move.key["move"]])).verdict == "correct"
    assert marked(path, with_both_ends(path, path.key["path"])).verdict == "correct"
    pruned = lettered("alphabeta", "pruned", 3, 4)
    assert marked(pruned, with_both_ends(pruned, pruned.key["pruned"])).verdict == "invalid"


def test_v_in_a_cell_is_not_the_node_v():
    asked = lettered("minimax", "nodes", 3, 3)
    typed = ", ".join(f"{name}: v={value}" for name, value in asked.key["nodes"].items())
    assert marked(asked, typed).verdict == "correct"


def test_prunable_leaves_are_counted_one_by_one():
    [asked] = drawn("extremal", 'labels = "letters"; branching = 2; ask = ["prunable"]', count=1)
    scores = [marked(asked, typed).score for typed in ("K", "K, N", "K, L, M, N, O")]
    assert scores == pytest.approx([1 / 3, 2 / 3, 3 / 5])

from helpers import TEXTBOOK, marked, question
from plyset.exercises.kind import frames
from plyset.handouts.answer_overlay import answered_figure


def answered(kind, part, given, **instance):
    figure = answered_figure(question(kind, part, **{"tree": TEXTBOOK, **instance}), {part: given})
    return figure, lambda nodes: sorted(figure.shape.names(nodes))


def test_crossed_arcs_are_drawn_and_ringed_where_they_differ():
    figure, names = answered("alphabeta", "pruned", "c6, b3-c9")
    assert (names(figure.crossed), names(figure.ringed_arcs)) == (["c6", "c9"], ["c5", "c9"])


def test_a_move_is_drawn_and_ringed_only_if_it_is_wrong():
    for move, ringed in {"b1": [], "b3": ["b3"]}.items():
        figure, names = answered("minimax", "move", move)
        assert (names(figure.chosen), names(figure.ringed)) == ([move], ringed)


def test_cells_are_written_at_their_nodes():
    figure, names = answered("alphabeta", "returned", {"a1": 3, "b1": 4, "b2": "<=2"})
    assert [figure.labels.get(node) for node in range(4)] == ["3", "4", "≤2", None]
    assert names(figure.ringed) == ["b1", "b3"]
    figure, _ = answered("alphabeta", "windows", {"b2": [3, "inf"]})
    assert figure.windows == {2: ["3", "∞"]}


def test_an_order_of_visits_is_ringed_where_it_departs():
    figure, names = answered("alphabeta", "visited", "c1 c2 c4")
    assert (figure.arc_labels, names(figure.ringed)) == ({4: "#1", 5: "#2", 7: "#3"}, ["c4"])


def test_a_filling_and_a_reordering_are_drawn_as_trees():
    filled, _ = answered("extremal", "leaves", "10", tree=["?", "?"], goal="most", values="0..1")
    assert filled.labels == {1: "1", 2: "0"}
    reordered, _ = answered("reorder", "tree", "b2 c2 c1", tree=[[1, 2], 3])
    assert reordered.shape.nest([reordered.labels[n] for n in reordered.shape.leaves]) == [
        "3",
        ["2", "1"],
    ]


def test_a_blank_or_unreadable_part_leaves_the_figure_as_it_was():
    asked = question("alphabeta", "pruned", tree=TEXTBOOK)
    for given in ({}, {"pruned": None}, {"pruned": "z9"}):
        assert answered_figure(asked, given) == asked.problem.figure


def test_both_boxes_of_a_window_may_say_that_its_node_is_unvisited():
    asked = question("alphabeta", "windows", tree=[[5], [3, [9]]])
    assert marked(asked, {**asked.key["windows"], "c3": ["-", "x"]}).verdict == "correct"


def test_a_replay_shows_the_search_as_it_stands():
    problem = question("alphabeta", "value", tree=TEXTBOOK).problem
    steps = frames(problem)
    assert [frame.sentence for frame in steps] == [s.strip() for s in problem.explain()][:-1]
    cutoff = next(frame for frame in steps if frame.figure.crossed)
    assert "prune c5 and c6" in cutoff.sentence
    assert cutoff.figure.windows[2] == ["3", "2"]
    assert 0 not in cutoff.figure.labels
    assert steps[-1].figure.labels == problem.solved_figure.labels


def test_a_replay_of_minimax_fills_in_one_node_at_a_time():
    steps = frames(question("minimax", "value", tree=TEXTBOOK).problem)
    assert [len(frame.figure.labels) for frame in steps] == [10, 11, 12, 13, 13]
    assert [bool(frame.figure.chosen) for frame in steps] == [False] * 4 + [True]


def test_an_answer_by_a_method_that_is_accepted_has_no_ring():
    instance = {"tree": [[3, 12], [3, 4], [2, 9]], "accept": ["ties"]}
    assert marked(question("alphabeta", "pruned", **instance), "c6").verdict == "correct"
    figure, _ = answered("alphabeta", "pruned", "c6", **instance)
    assert not figure.ringed_arcs

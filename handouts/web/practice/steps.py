"""The frames that Step shows. The first one never gives the solved figure away."""

from ....course.papers import Question
from ....exercises.figures import Figure, TreeFigure, is_pictured
from ....exercises.kind import Frame


def steps(question: Question) -> list[Frame]:
    frames, problem = question.frames(), question.problem
    asked = figure if (figure := problem.figure) and is_pictured(figure) else None
    if all(frame.figure == problem.solved_figure for frame in frames):
        # Only the sentences advance, so the solved figure waits for the last one.
        frames = [*(frame._replace(figure=asked) for frame in frames[:-1]), frames[-1]]
    first = frames[0].figure
    if _has_other_leaves(first, asked):
        opening = "The next step shows the leaves of the solution. Try to find them yourself first."
    elif first and first != asked and first == problem.solved_figure:
        opening = "The next step shows the whole solution. Try to find it yourself first."
    else:
        return frames
    return [Frame(opening, asked), *frames]


def _has_other_leaves(shown: Figure | None, asked: Figure | None) -> bool:
    if not (isinstance(shown, TreeFigure) and isinstance(asked, TreeFigure)):
        return False
    return _leaves(shown) != _leaves(asked) and len(_leaves(shown)) == len(_leaves(asked))


def _leaves(figure: TreeFigure) -> list[str | None]:
    return [figure.labels.get(leaf) for leaf in figure.shape.leaves]

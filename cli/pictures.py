"""The command that saves figures as pictures."""

from pathlib import Path

import click

from ..solutions.errors import at
from ..solutions.phrases import counted, listed
from .console import PATH, Terminal, say
from .student import given_rules, rule_options


@click.command()
@click.argument("source", metavar="PAPER|TREE")
@click.option("--out", type=PATH, required=True, metavar="FILE", help=".svg, .png, .pdf or .tex.")
@click.option("--solved", is_flag=True, help="Show values, α and β, pruned arcs and the best move.")
@click.option("--question", metavar="ID", help="Only this question of the paper.")
@click.option("--step", type=int, metavar="N", help="Show the search after this step, from 1.")
@click.option("--steps", is_flag=True, help="Make slides: one for each step of the search.")
@rule_options
def draw(
    source: str,
    out: Path,
    solved: bool,
    question: str | None,
    step: int | None,
    steps: bool,
    **options: str | None,
) -> None:
    """Draw a paper's figures, or any tree, as SVG, PNG, PDF or TikZ.

    With --steps, a PDF has a page for each step and TikZ has a beamer overlay for each. SVG and
    PNG give numbered files.

    \b
    Example:
      plyset draw "[[3,12,8],[2,4,6],[14,5,2]]" --solved --out tree.png
    """
    from ..course.papers import Paper
    from ..workflows.draw import draw, draw_step, draw_steps, headings_of, other_steps
    from ..workflows.solve import load_subject

    if steps and step is not None:
        raise click.UsageError("Give --step for one step or --steps for all, but not both.")
    to_solve = solved or steps or step is not None
    subject = load_subject(source, given_rules(options), Terminal(), to_solve=to_solve)
    if isinstance(subject, Paper):
        with at(source):
            questions = [subject.question(question)] if question else subject.asked
    elif question:
        raise click.UsageError("--question picks from a paper, but this is a tree.")
    else:
        questions = [subject]
    if steps:
        count, (first, *more) = draw_steps(questions, out, headings_of(subject))
        files = f"{first} to {more[-1]}" if more else first
        say(f"Wrote {counted(count, 'step')}: {files}.")
        if others := other_steps(out, [first, *more]):
            Terminal().notice(f"Warning: {listed(map(str, others))} did not come from this search.")
        return
    if step is None:
        draw(questions, out, solved=solved)
    else:
        draw_step(questions, out, step, headings_of(subject))
    say(f"Wrote {out}.")

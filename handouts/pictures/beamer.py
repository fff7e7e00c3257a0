"""Slides as one TikZ file, with a beamer overlay for each."""

from collections.abc import Sequence

from .scene import Scene
from .tikz import tikzpicture

_DOCUMENT = r"""% Compile this by itself, or \input it in a beamer frame, with \usepackage{tikz}.
\ifdefined\tikzpicture\let\plysetframe\relax\def\plysetend{}\else
\documentclass[aspectratio=169]{beamer}
\usepackage{tikz}
\setbeamertemplate{navigation symbols}{}
\long\def\plysetframe#1{\frame{#1}}\def\plysetend{\end{document}}
\begin{document}\fi
\def\plysetfit#1{\centerline{\ifdim TALLNESS\linewidth>0.8\textheight
\resizebox{!}{0.8\textheight}{#1}\else\resizebox{\linewidth}{!}{#1}\fi}}%
\plysetframe{%
STEPS}%
\plysetend
"""


def overlays(scenes: Sequence[Scene]) -> str:
    """Scenes of one size, each scaled to fill a frame."""
    tallness = f"{scenes[0].height / scenes[0].width:.3f}"
    steps = (
        f"\\only<{number}>{{\\plysetfit{{%\n{tikzpicture(scene)}}}}}%\n"
        for number, scene in enumerate(scenes, 1)
    )
    return _DOCUMENT.replace("TALLNESS", tallness).replace("STEPS", "".join(steps))

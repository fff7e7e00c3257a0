"""Simple LaTeX formulas as spans: symbols, powers, indices, fractions and roots.

pylatexenc parses a formula and knows its symbols. Its own conversion to text is not used, because
it drops unknown commands and writes the fraction (a + b) / 2 as a+b/2.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from .rich_text import Span, Style

_latex2text: Any = import_module("pylatexenc.latex2text")  # it has no type annotations
_walker: Any = import_module("pylatexenc.latexwalker")

_LONGEST = 400
_SYMBOLS = {
    **dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " "),
    **dict.fromkeys(["!", "left", "right", "big", "Big"], ""),
    "ne": "≠",
    "lt": "<",
    "gt": ">",
    "gets": "←",
    "land": "∧",
    "lor": "∨",
    "neg": "¬",
    "mid": "|",
    "implies": "⇒",
    "iff": "⇔",
    "%": "%",
    "$": "$",
}
_FUNCTIONS = frozenset({"max", "min", "log", "ln", "lg", "exp", "arg", "lim", "sin", "cos", "Pr"})
_WORDS = frozenset({"text", "textrm", "mathrm", "textit", "textbf"})
_ON_ONE_LETTER = frozenset({"mathbb", "mathcal", "mathbf", "hat", "bar", "tilde", "vec"})
_RELATIONS, _OPERATORS = frozenset("=<>≤≥≠≈≡∈∉⊂⊆→←⇒⇔"), frozenset("+−×·±∪∩∧∨")
_BEFORE_TERM, _AFTER_TERM = (_RELATIONS | _OPERATORS | set(ends) for ends in ("([{, ", ")]},. "))
_SCRIPTS: dict[str, Style] = {"^": "raised", "_": "lowered"}

_Atom = Sequence[Span]
"""One symbol, or a group in braces."""


class _TooHardError(Exception):
    pass


def formula(latex: str) -> list[Span] | None:
    """A formula's spans, or None if any of it is beyond simple maths."""
    if len(latex) > _LONGEST:
        return None
    try:
        nodes = _walker.LatexWalker(latex, tolerant_parsing=False).get_latex_nodes()[0]
        return [span._replace(is_formula=True) for span in _row(nodes)]
    except (_TooHardError, _walker.LatexWalkerError, RecursionError):
        return None


def _row(nodes: Sequence[Any]) -> list[Span]:
    """Some atoms in a row, with the spaces that print puts between them."""
    atoms = iter(_bracketed([atom for node in nodes for atom in _atoms(node)]))
    spans: list[Span] = []
    after_value = after_function = False
    for atom in atoms:
        text = _text(atom)
        if text in _SCRIPTS:
            spans += _script(next(atoms, ()), _SCRIPTS[text])
            continue
        if text in _RELATIONS or (text in _OPERATORS and after_value):
            atom = [Span(f" {text} " if spans else text)]
        elif text == ",":
            atom = [Span(", ")]
        elif (after_function and text[:1].isalnum()) or (after_value and text in _FUNCTIONS):
            spans.append(Span(" "))
        spans += atom
        after_function = text in _FUNCTIONS or text in {"∑", "∏"}
        after_value = text not in _BEFORE_TERM and text != "/" and not after_function
    return spans


def _bracketed(atoms: Sequence[_Atom]) -> Iterator[_Atom]:
    """The atoms, with brackets round each fraction or root that is not a whole term.

    On one line, 1/2 followed by x would read as 1 / (2x).
    """
    texts = ["(", *map(_text, atoms), ")"]
    for before, atom, after in zip(texts, atoms, texts[2:], strict=False):
        is_whole = after in _AFTER_TERM and (before in _BEFORE_TERM or _text(atom).startswith("√"))
        is_compound = len(atom) > 1 and re.search("[/√]", _text(atom))
        needs_brackets = is_compound and not is_whole and before not in _SCRIPTS
        yield [Span("("), *atom, Span(")")] if needs_brackets else atom


def _script(atom: _Atom, style: Style) -> list[Span]:
    if not atom or any(set(span.styles) & set(_SCRIPTS.values()) for span in atom):
        raise _TooHardError
    return [Span(span.text.strip(), (style, *span.styles)) for span in atom]


def _atoms(node: Any) -> Iterator[_Atom]:
    if isinstance(node, _walker.LatexCharsNode):
        yield from ([_character(sign)] for sign in node.chars if not sign.isspace())
    elif isinstance(node, _walker.LatexGroupNode):
        yield _row(node.nodelist)
    elif isinstance(node, _walker.LatexMacroNode):
        arguments: Sequence[Any] = node.nodeargd.argnlist if node.nodeargd else ()
        if atom := _command(node, [each for each in arguments if each is not None]):
            yield atom
    else:
        raise _TooHardError


def _character(sign: str) -> Span:
    return Span({"-": "−", "'": "′"}.get(sign, sign), ("italic",) if sign.isalpha() else ())


def _command(node: Any, arguments: Sequence[Any]) -> _Atom:
    name: str = node.macroname
    match arguments:
        case [] if name in _SYMBOLS:
            return [Span(_SYMBOLS[name])] if _SYMBOLS[name] else []
        case [] if name in _FUNCTIONS:
            return [Span(name)]
        case [top, bottom] if name == "frac":
            return [*_grouped(top), Span("/"), *_grouped(bottom)]
        case [radicand] if name == "sqrt":
            return [Span("√"), *_grouped(radicand)]
        case [words] if name in _WORDS and "\\" not in words.latex_verbatim():
            return [Span(words.latex_verbatim().strip("{}"))]
        case _:
            return [_symbol(node, arguments)]


def _symbol(node: Any, arguments: Sequence[Any]) -> Span:
    """A command that stands for one sign, such as a Greek letter or a letter with a hat."""
    if arguments and node.macroname not in _ON_ONE_LETTER:
        raise _TooHardError
    if arguments and not re.fullmatch(r"\{?\s*\w\s*\}?", arguments[0].latex_verbatim()):
        raise _TooHardError
    spec = _converter().latex_context.get_macro_spec(node.macroname)
    sign = getattr(spec, "simplify_repl", None)
    if arguments:
        return Span(_converter().node_to_text(node))
    if not isinstance(sign, str) or len(sign) != 1 or sign.isspace() or sign in _SCRIPTS:
        raise _TooHardError
    return Span(sign)


def _grouped(node: Any) -> list[Span]:
    """An argument, in brackets unless it is one number or one letter."""
    spans = _row([node])
    is_single = re.fullmatch(r"[\d.]+|\w", _text(spans))
    return spans if is_single else [Span("("), *spans, Span(")")]


def _text(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


@cache
def _converter() -> Any:
    return _latex2text.LatexNodes2Text()

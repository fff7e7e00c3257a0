"""Simple LaTeX formulas as spans: symbols, powers, indices, fractions and roots.

pylatexenc parses a formula and knows its symbols. Its own conversion to text is not used, because
it drops unknown commands and writes the fraction (a + b) / 2 as a+b/2.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module
from typing import Any

from .rich_text import Span, Style

_latex2text: Any = import_module("pylatexenc.latex2text")  # it has no type annotations
_walker: Any = import_module("pylatexenc.latexwalker")

_LONGEST = 400
_UNCLEAR = re.compile(r"[\^_](\d\.?\d|[A-Za-z]{2}|-\w)|[!+-]=|[-=]>|<<|>>")
"""Where LaTeX would print something else than was probably meant, as in 2^10 or a != b."""
_WIDE_SPACE = "\u2003"
_SYNONYMS = {
    r"\\[dt]frac(?![a-z])": r"\\frac",
    r"\\(operatorname\*?|mathit|mathtt|mathsf|texttt|textsc|mbox)(?![a-z])": r"\\mathrm",
    r"\\(left|right)\s*\.": " ",
    r"\\\s": r"\\ ",
    r"([\^_])\s+": r"\1",
}
_TOKEN = re.compile(r"(?<![\^_])\d+(?:[.,]\d+)*|[:<>=]=|(?<=[^\W_])\s+(?=[^\W_])|\S")
"""A number, a relation, the space between two words or numbers, or any other sign."""
_SYMBOLS = {
    **dict.fromkeys([",", ";", ":", " "], " "),
    **dict.fromkeys(["quad", "qquad"], _WIDE_SPACE),
    **dict.fromkeys(["!", "left", "right", "big", "Big", "limits", "displaystyle"], ""),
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
_PLAIN = re.compile(r"\{([^\\{}$^_~]*)\}")
_ON_ONE_LETTER = frozenset({"mathbb", "mathcal", "mathbf", "hat", "bar", "tilde", "vec"})
_RELATIONS = frozenset({*"=<>≤≥≠≈≡∈∉⊂⊆→←⇒⇔", ":=", "<=", ">=", "=="})
_OPERATORS = frozenset("+−×·±∪∩∧∨")
_BEFORE_TERM = _RELATIONS | _OPERATORS | {*"([{⟨⌊⌈;:", ", ", _WIDE_SPACE}
_AFTER_TERM = _RELATIONS | _OPERATORS | {*")]}⟩⌋⌉;.", ", ", _WIDE_SPACE}
_SCRIPTS: dict[str, Style] = {"^": "raised", "_": "lowered"}

_Atom = Sequence[Span]
"""One symbol, or a group in braces."""


class _TooHardError(Exception):
    pass


def typeset_formula(latex: str, before: str, after: str) -> list[Span] | None:
    """A formula's spans, or None if any of it is beyond simple maths.

    `before` and `after` are the characters that touch it, which may look like a part of it.
    """
    for pattern, usual in _SYNONYMS.items():
        latex = re.sub(pattern, usual, latex)
    if len(latex) > _LONGEST or _UNCLEAR.search(latex):
        return None
    before = before if re.match(r"\w|[/^]", before) else "("
    after = after if re.match(r"\w|[/^(]", after) else ")"
    try:
        nodes = _walker.LatexWalker(latex, tolerant_parsing=False).get_latex_nodes()[0]
        return [span._replace(is_formula=True) for span in _row(nodes, before, after)]
    except (_TooHardError, _walker.LatexWalkerError, RecursionError):
        return None


def _row(nodes: Sequence[Any], before: str = "(", after: str = ")") -> list[Span]:
    """Some atoms in a row, with the spaces that print puts between them."""
    atoms = iter(_bracketed([atom for node in nodes for atom in _atoms(node)], before, after))
    spans: list[Span] = []
    after_value = after_function = False
    for atom in atoms:
        text = _text(atom)
        if text in _SCRIPTS:
            spans += _script(next(atoms, ()), _SCRIPTS[text], base=spans)
            continue
        if text in _RELATIONS or (text in _OPERATORS and after_value):
            atom = [Span(f" {text} " if spans else text)]
        elif (after_function and re.match(r"\w|−", text)) or (after_value and text in _FUNCTIONS):
            spans.append(Span(" "))
        spans += atom
        after_function = text in _FUNCTIONS or text in {"∑", "∏"}
        if text != " ":
            after_value = text not in _BEFORE_TERM and text != "/" and not after_function
    return spans


def _bracketed(atoms: Sequence[_Atom], first: str, last: str) -> Iterator[_Atom]:
    """The atoms, with brackets round each fraction or root that is not a whole term.

    On one line, 1/2 followed by x would read as 1 / (2x).
    """
    texts = [first, *map(_text, atoms), last]
    for place, atom in enumerate(atoms, 1):
        text = texts[place]
        *_, earlier, before = "(", *(each for each in texts[:place] if each != " ")
        after = next(each for each in texts[place + 1 :] if each != " ")
        is_whole = after in _AFTER_TERM and (before in _BEFORE_TERM or text.startswith("√"))
        if len(atom) < 2 or not re.search("[/√]", text) or is_whole or before in _SCRIPTS:
            yield atom
        elif before.isdigit() and earlier not in _SCRIPTS and re.fullmatch(r"\d+/\d+", text):
            if earlier not in _BEFORE_TERM or after not in _AFTER_TERM:
                raise _TooHardError
            yield atom if texts[place - 1] == " " else [Span(" "), *atom]  # a mixed number
        else:
            yield [Span("("), *atom, Span(")")]


def _script(atom: _Atom, style: Style, base: Sequence[Span]) -> list[Span]:
    """A power or an index. There is one level of each, so a second would join the first."""
    if not atom or _has_script(atom) or (base and style in base[-1].styles):
        raise _TooHardError
    return [Span(span.text.strip() or " ", (style, *span.styles)) for span in atom]


def _has_script(spans: Sequence[Span]) -> bool:
    return any(style in span.styles for span in spans for style in _SCRIPTS.values())


def _atoms(node: Any) -> Iterator[_Atom]:
    if isinstance(node, _walker.LatexCharsNode):
        yield from ([_token(text)] for text in _TOKEN.findall(node.chars))
    elif isinstance(node, _walker.LatexGroupNode):
        yield [Span(",")] if node.latex_verbatim() == "{,}" else _row(node.nodelist)
    elif isinstance(node, _walker.LatexMacroNode):
        arguments: Sequence[Any] = node.nodeargd.argnlist if node.nodeargd else ()
        if atom := _command(node, [each for each in arguments if each is not None]):
            yield atom
    else:
        raise _TooHardError


def _token(text: str) -> Span:
    shown = {"-": "−", "'": "′", ",": ", "}.get(text, text.strip() or " ")
    return Span(shown, ("italic",) if text.isalpha() else ())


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
        case [words] if name in _WORDS and (plain := _PLAIN.fullmatch(words.latex_verbatim())):
            return [Span(plain[1])]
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
    if arguments and not (marked := _converter().node_to_text(node)).isascii():
        return Span(marked)
    if (
        arguments
        or not isinstance(sign, str)
        or len(sign) != 1
        or sign.isspace()
        or sign in _SCRIPTS
    ):
        raise _TooHardError
    if unicodedata.category(sign) in {"Mn", "Cf"}:  # it would land on the sign before, or not show
        raise _TooHardError
    return Span(sign)


def _grouped(node: Any) -> list[Span]:
    """An argument, in brackets unless it is one number or one letter."""
    spans = _row([node])
    is_single = re.fullmatch(r"[\d.]+|\w", _text(spans)) and not _has_script(spans)
    return spans if is_single else [Span("("), *spans, Span(")")]


def _text(spans: Sequence[Span]) -> str:
    return "".join(span.text for span in spans)


@cache
def _converter() -> Any:
    return _latex2text.LatexNodes2Text()

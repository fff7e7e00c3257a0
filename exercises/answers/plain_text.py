"""Typed text in one plain form. Every reader gets its text from here, apart from essays."""

import re
import unicodedata
from functools import lru_cache

from ...solutions.numbers import PLAIN_SIGNS

_SYMBOLS = {
    **dict.fromkeys("≤⩽≦", "<="),
    **dict.fromkeys("≥⩾≧", ">="),
    **dict.fromkeys("→⟶⇒➔", "->"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‘’‚", "'"),
    **dict.fromkeys("、،", ","),
    "≠": "!=",
    "≈": "~",
    "∞": "inf",
    "∅": "none",
    "。": ".",
    "٫": ".",
}
_LATEX_COMMANDS = {
    **dict.fromkeys(["le", "leq", "leqslant"], "<="),
    **dict.fromkeys(["ge", "geq", "geqslant"], ">="),
    **dict.fromkeys(["ne", "neq"], "!="),
    **dict.fromkeys(["to", "rightarrow"], "->"),
    **dict.fromkeys(["emptyset", "varnothing"], "none"),
    **dict.fromkeys(["ldots", "dots"], "..."),
    **dict.fromkeys(["left", "right", "quad"], ""),
    "lt": "<",
    "gt": ">",
    "approx": "~",
    "infty": "inf",
    "in": "∈",
    "cup": "∪",
    "alpha": "α",
    "beta": "β",
}
_LATEX = {
    r"\$+([^$]*)\$+": r"\1",
    r"\\!": "",
    r"(?<=\d)\{,\}(?=\d{3}(?!\d))": ",",  # it may stand between thousands
    r"(?<=\d)\{[,.]\}(?=\d)": ".",
    r"(?<=\d)\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}": r" \1/\2",
    r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}": r"\1/\2",
    r"\\(?:text|mathrm)\{([^{}]*)\}": r"\1",
    r"_\{(\d+)\}": r"_\1",
    r"\\[()\[\],; ]": " ",
    r"\\([{}%])": r"\1",
}
_FRACTION = r"(?<![\d.])(\d{0,9})([¼-¾⅐-⅞])"
_QUOTES_AND_EMPHASIS = re.compile(r"""["`]|\*\*|(?<!\d)'|'(?!\d)""")
_SUBSCRIPT = re.compile(r"\b([a-z])_(?=\d)")


def plain_text(text: str) -> str:
    """Text in lower case, with plain signs and single spaces, and with no quotes or markup."""
    if not text.isascii():
        text = "".join(map(_plain_character, re.sub(_FRACTION, _improper, text)))
    if "$" in text or "\\" in text or "{" in text:
        text = _without_latex(text)
    text = re.sub("--+>", "->", text)
    text = _SUBSCRIPT.sub(r"\1", _QUOTES_AND_EMPHASIS.sub(" ", text.casefold()))
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(filter(None, lines))


def _improper(match: re.Match[str]) -> str:
    """7½ as 15/2. Unicode's own plain form would be 71/2."""
    top, bottom = map(int, unicodedata.normalize("NFKC", match[2]).split("⁄"))
    return f"{int(match[1] or 0) * bottom + top}/{bottom}"


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character in _SYMBOLS:
        return _SYMBOLS[character]
    if unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f":
        return ""  # invisible
    if character.isdecimal():
        return str(int(character))
    if unicodedata.decomposition(character).startswith(("<super>", "<circle>", "<fraction>")):
        return character  # 3² is not 32, so these stay, and no reader accepts them
    return unicodedata.normalize("NFKC", character).translate(PLAIN_SIGNS)


def _without_latex(text: str) -> str:
    for pattern, plain in _LATEX.items():
        text = re.sub(pattern, plain, text)
    return re.sub(r"\\([a-z]+) ?", lambda match: _LATEX_COMMANDS.get(match[1], match[0]), text)

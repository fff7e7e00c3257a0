"""Whether a text runs from right to left, as Arabic and Hebrew do."""

import re
from unicodedata import bidirectional

_WORD = re.compile(r"[^\W\d_]+")


def is_right_to_left(text: str) -> bool:
    """Whether its first word does, or half of its words. Many a sentence starts with "MAX"."""
    if text.isascii():
        return False
    ways = [bidirectional(word[0]) in {"R", "AL"} for word in _WORD.findall(text)]
    return bool(ways) and (ways[0] or 2 * sum(ways) >= len(ways))


def isolated(text: str) -> str:
    """A text that keeps its direction in a line of English, by two characters that do not show."""
    return f"\u2067{text}\u2069" if is_right_to_left(text) else text

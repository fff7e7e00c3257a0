"""Making users' text safe to show."""

import re

# Control characters, halves of surrogate pairs, and the marks that reverse the text after them.
_HIDDEN = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str, keep: str = "") -> str:
    """Escape the control characters in a text, except those in `keep`.

    A terminal would otherwise run them as commands.
    """
    if text.isprintable():  # nearly all text is, and this test is quick
        return text
    return _HIDDEN.sub(lambda match: match[0] if match[0] in keep else ascii(match[0])[1:-1], text)

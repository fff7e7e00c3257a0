"""Shielding text from the filters that Moodle runs over it in a new site.

They turn the (n) of h(n) into an icon, typeset what stands between two $$, and make links of
addresses and of the names of a course's activities.
"""

import re

_MAY_BE_AN_EMOTICON = re.compile(r"[()]|\S-")
_TAG = re.compile("(<[^>]*>)")
_WORDS_IN_A_TAG = re.compile(r'\b(?:alt|title|href)="[^"]*"')


def shielded(html: str) -> str:
    """Each run of text gets a span of its own, because the filters lose count of nested ones."""
    return "".join(map(_shielded_piece, _TAG.split(html)))


def shielded_option(html: str) -> str:
    """A browser shows no link in a drop-down, so most of its many options need no shield."""
    return shielded(html) if _MAY_BE_AN_EMOTICON.search(html) else _without_maths(html)


def entities(html: str, signs: str) -> str:
    return html.translate({ord(sign): f"&#{ord(sign)};" for sign in signs})


def _shielded_piece(piece: str) -> str:
    if piece.startswith("<"):  # the filters also look inside a tag, where no span can go
        return _WORDS_IN_A_TAG.sub(lambda words: entities(_without_maths(words[0]), "()-"), piece)
    return f'<span class="nolink">{_without_maths(piece)}</span>' if piece.strip() else piece


def _without_maths(html: str) -> str:
    """The filter for maths ignores the span."""
    return entities(html, "\\$")

"""Building the XML that the importers read."""

from decimal import Decimal
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...formats.safe_text import printable
from ...solutions.numbers import Number


def add(parent: Element, path: str, text: str | None = None, /, **attributes: str) -> Element:
    """Add elements, each inside the one before, as in "name/text". The last gets the content."""
    for tag in path.split("/"):
        parent = SubElement(parent, tag)
    parent.text = text and _allowed(text)
    parent.attrib.update({name: _allowed(value) for name, value in attributes.items()})
    return parent


def as_bytes(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True) + b"\n"


def _allowed(text: str) -> str:
    """XML cannot hold control characters, even as entities."""
    return printable(text, keep="\n\t")


def decimal(number: Number) -> str:
    """A finite number with no exponent and no fraction bar, to ten places at most."""
    digits = Decimal(f"{round(number * 10**10)}e-10")
    return f"{digits:f}".rstrip("0").rstrip(".")

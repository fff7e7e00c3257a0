"""Making an SVG fit to hand out. Editors leave names, paths and their own source in one."""

import re
from base64 import b64decode, b64encode
from io import BytesIO
from urllib.parse import unquote_to_bytes
from xml.dom import XML_NAMESPACE, XMLNS_NAMESPACE, minidom

from ..solutions.errors import InputError
from .image_checks import DAMAGED, SVG_NAMESPACE
from .raster_images import MAX_PIXELS, Cleaned, cleaned_raster, too_many_pixels

_NOT_DRAWN = {"metadata", "title", "desc"}
_DRAWING_ATTRIBUTES = {None, XML_NAMESPACE, XMLNS_NAMESPACE, "http://www.w3.org/1999/xlink"}
_EDITORS_SOURCE = "content"
"""The attribute in which draw.io keeps the whole diagram, with its other pages."""
_EMBEDDED = re.compile(r"""data:image/([^,]*),([^"')]*)""", re.IGNORECASE)


def cleaned_svg(data: bytes) -> Cleaned:
    """For an SVG that `image_format` has passed. One with nothing to remove is left as it is."""
    document, cleaner = minidom.parse(BytesIO(data)), _Cleaner()
    [root] = (node for node in document.childNodes if isinstance(node, minidom.Element))
    try:
        before = b"".join(node.toxml("utf-8") for node in document.childNodes)
        cleaner.clean(root)
        after = root.toxml("utf-8")
    except RecursionError:
        raise InputError("this SVG's groups are nested too deeply. Save it as a PNG.") from None
    return Cleaned(data if after == before else after, "svg", cleaner.pixels)


class _Cleaner:
    """It counts the pixels of the pictures that are embedded."""

    def __init__(self) -> None:
        self.pixels = 0

    def clean(self, parent: minidom.Element) -> None:
        self._clean_attributes(parent)
        for node in list(parent.childNodes):
            if isinstance(node, minidom.Text):
                if parent.localName == "style":
                    node.data = _EMBEDDED.sub(self._embedded, node.data)
            elif isinstance(node, minidom.Element) and _is_drawn(node):
                self.clean(node)
            else:
                parent.removeChild(node)

    def _clean_attributes(self, element: minidom.Element) -> None:
        for (namespace, name), value in element.attributes.itemsNS():
            if namespace not in _DRAWING_ATTRIBUTES or name == _EDITORS_SOURCE:
                element.removeAttributeNS(namespace, name)
            elif attribute := element.getAttributeNodeNS(namespace, name):
                attribute.value = _EMBEDDED.sub(self._embedded, value)

    def _embedded(self, address: re.Match[str]) -> str:
        data = unquote_to_bytes(address[2])
        try:
            data = b64decode(data + b"==") if "base64" in address[1].lower() else data
        except ValueError:
            raise InputError(DAMAGED) from None
        picture = cleaned_raster(data)
        self.pixels += picture.pixels
        if self.pixels > MAX_PIXELS:
            raise too_many_pixels()
        if picture.data == data:
            return address[0]
        media_type = "jpeg" if picture.format == "jpg" else "png"
        return f"data:image/{media_type};base64,{b64encode(picture.data).decode()}"


def _is_drawn(element: minidom.Element) -> bool:
    return element.namespaceURI == SVG_NAMESPACE and element.localName not in _NOT_DRAWN

"""A picture's checksum, kept in a comment inside it.

Pictures are copied into lectures by the dozen, so they get no hidden file each.
"""

import hashlib
import re
import struct
import zlib

_STAMP = re.compile(rb"plyset checksum ([0-9a-f]{64})")
_SVG, _TIKZ, _PDF, _PNG = b"<svg ", b"% Compile this", b"%PDF", b"\x89PNG"
_PNG_END = 12
"""The length of the chunk that ends a PNG file."""


def checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()


def is_picture(content: bytes) -> bool:
    return content.startswith((_SVG, _TIKZ, _PDF, _PNG))


def stamped(picture: bytes) -> bytes:
    place = len(picture)
    if picture.startswith(_PDF):
        place = picture.rindex(b"startxref")
    elif picture.startswith(_PNG):
        place -= _PNG_END
    return picture[:place] + _comment(picture, checksum(picture)) + picture[place:]


def has_stamp(content: bytes) -> bool:
    return bool(_STAMP.search(content))


def is_as_stamped(content: bytes) -> bool:
    return any(
        checksum(content.replace(_comment(content, stated), b"")) == stated
        for stated in _STAMP.findall(content)
    )


def _comment(picture: bytes, stated: bytes) -> bytes:
    words = b"plyset checksum " + stated
    if picture.startswith(_PNG):
        chunk = b"tEXtComment\0" + words
        return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    return b"<!-- %b -->\n" % words if picture.startswith(_SVG) else b"%% %b\n" % words

"""Writing a zip."""

import io
import stat
import zipfile
from collections.abc import Collection, Mapping


def zipped(
    files: Mapping[str, bytes], *, programs: Collection[str] = (), comment: bytes = b""
) -> bytes:
    """A zip that is the same on any day and system. Files named in `programs` are executable."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.comment = comment
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            member.create_system = 3  # Unix, so that the modes count even when made on Windows
            member.external_attr = (stat.S_IFREG | (0o755 if name in programs else 0o644)) << 16
            archive.writestr(member, data, zipfile.ZIP_DEFLATED)
    return content.getvalue()

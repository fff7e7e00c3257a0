"""The assignments that come with plyset."""

from importlib.resources import files
from pathlib import Path

from ..solutions.errors import InputError
from ..solutions.phrases import quoted, suggestion
from .disk.writing import encoded, replace_all


def ready_made() -> dict[str, str]:
    """The text of each ready-made assignment, by name. Its first line says what it is."""
    folder = files("plyset.exercises") / "ready_made"
    found = (file for file in folder.iterdir() if file.name.endswith(".toml"))
    return dict(sorted((f.name.removesuffix(".toml"), f.read_text("utf-8")) for f in found))


def summaries() -> dict[str, str]:
    return {name: text.partition("\n")[0].lstrip("# ") for name, text in ready_made().items()}


def init(name: str, out: Path | None) -> Path:
    texts, name = ready_made(), name.removesuffix(".toml")
    if name not in texts:
        raise InputError(f"no assignment is called {quoted(name)}. {suggestion(name, texts)}")
    path = out or Path(f"{name}.toml")
    if path.is_file() and path.stat().st_size:
        raise InputError(f"{path}: it is there already. Move it, or name another file with --out.")
    replace_all({path: encoded(texts[name])})  # it is there to be edited, so it gets no checksum
    return path

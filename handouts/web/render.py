"""Rendering HTML pages. Each is one file that needs no network, and users' text is escaped."""

import json
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, TypeAlias
from urllib.parse import quote

from markupsafe import Markup

from ...formats.safe_text import printable

if TYPE_CHECKING:
    from jinja2 import Environment

TemplateContext: TypeAlias = Mapping[str, object]
"""The variables that a template is filled with."""

_IMPORT = re.compile(r'^import [^"]*"plyset/(.+)";$', re.MULTILINE)
_UNQUOTED = " !$()*+,/:;=?@[]^`{|}"
"""What a data: address, a JSON string and a script element can all hold as it is."""


def page(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context, import_map=_import_map)


def source(name: str) -> str:
    """The text of a template, a style or a script, by its path in this folder."""
    return (files("plyset.handouts.web") / name).read_text(encoding="utf-8")


@cache
def _import_map(entry: str) -> Markup:
    """An import map that holds a script, and all that it imports, as data: addresses."""
    addresses: dict[str, str] = {}

    def add(name: str) -> None:
        if (bare_name := f"plyset/{name}") not in addresses:
            script = f"{source(name)}//# sourceURL={bare_name}"  # it names the script in a trace
            addresses[bare_name] = f"data:text/javascript,{quote(script, _UNQUOTED)}"
            for imported in _IMPORT.findall(script):
                add(imported)

    add(entry)
    return Markup(json.dumps({"imports": addresses}, indent=0))


def _template(name: str) -> str:
    """A style is included as it stands, since braces mean something else in it."""
    return f"{{% raw %}}{source(name)}{{% endraw %}}" if name.endswith(".css") else source(name)


def _shown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value.replace("\r\n", "\n"), keep="\n\t")
    return value


@cache
def _environment() -> "Environment":
    # Jinja2 is slow to import in a browser, where Check and Step render no page.
    from jinja2 import Environment, FunctionLoader, StrictUndefined

    return Environment(
        loader=FunctionLoader(_template),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )

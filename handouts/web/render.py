"""Rendering HTML pages. Each is one file that needs no network, and users' text is escaped."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import TypeAlias

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from ...formats.safe_text import printable

TemplateContext: TypeAlias = Mapping[str, object]
"""The variables that a template is filled with."""


def page(template: str, **context: object) -> str:
    return _environment().get_template(template).render(context)


def _shown(value: object) -> object:
    if isinstance(value, str) and not isinstance(value, Markup):
        return printable(value.replace("\r\n", "\n"), keep="\n\t")
    return value


class _Loader(PackageLoader):
    """Scripts and styles are included as they stand, since braces mean something else in them."""

    def get_source(
        self, environment: Environment, template: str
    ) -> tuple[str, str, Callable[[], bool] | None]:
        source, path, is_current = super().get_source(environment, template)
        if template.endswith((".js", ".css")):
            source = f"{{% raw %}}{source}{{% endraw %}}"
        return source, path, is_current


@cache
def _environment() -> Environment:
    return Environment(
        loader=_Loader("plyset.handouts"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )

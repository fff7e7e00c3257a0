"""Who may import whom. In each list, a module imports only from its own step and earlier ones."""

import ast
from functools import cache

import pytest

from helpers import PROJECT

ORDERS = {
    "": "solutions < generator < formats < exercises < course < grader < handouts < workflows"
    " < cli",
    "exercises": "figures < answers < mistakes < kind setting_types < trees"
    " < games local_search < kinds",
    "handouts": "markup forms wording outline answer_overlay typst_compiler < pictures"
    " < terminal pdf web quizzes",
    "workflows": "progress < disk < *",
}


@cache
def imports(path):
    """What a module imports from the project, as paths such as ("exercises", "kind", "Part")."""
    package, found = path.relative_to(PROJECT).parts[:-1], []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            start = package[: len(package) - node.level + 1]
            module = node.module.split(".") if node.module else []
            found += ((*start, *module, alias.name) for alias in node.names)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            assert "plyset" not in ast.unparse(node), f"{path} must use a relative import"
    return found


def modules():
    for folder in ORDERS[""].split(" < "):
        found = list((PROJECT / folder).rglob("*.py"))
        assert found
        yield from ((path.relative_to(PROJECT).with_suffix("").parts, path) for path in found)


@pytest.mark.parametrize("folder", ORDERS, ids=lambda folder: folder or "top")
def test_a_module_imports_only_from_earlier_steps(folder):
    steps = {name: n for n, step in enumerate(ORDERS[folder].split("<")) for name in step.split()}
    prefix = (folder,) if folder else ()

    def step(parts):
        name = parts[len(prefix)]
        return steps[name if name in steps else "*"]

    backwards = [
        (module, imported)
        for module, path in modules()
        for imported in imports(path)
        if module[: len(prefix)] == imported[: len(prefix)] == prefix
        and step(imported) > step(module)
    ]
    assert backwards == []


def test_no_kind_imports_another():
    kinds = [path for path in PROJECT.glob("exercises/kinds/*.py") if path.stem != "__init__"]
    assert kinds
    for path in kinds:
        assert [name for name in imports(path) if name[:2] == ("exercises", "kinds")] == []

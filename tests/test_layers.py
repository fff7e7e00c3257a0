import ast

import pytest

from helpers import PROJECT

LAYERS = ["solutions", "generator", "exercises", "grader", "handouts", "workflows", "cli"]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_folder_imports_only_from_those_before_it(layer):
    modules = list((PROJECT / layer).rglob("*.py"))
    imported = set()
    for path in modules:
        to_top = len(path.relative_to(PROJECT).parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level == to_top:
                imported.add(node.module.partition(".")[0])
            elif isinstance(node, ast.Import | ast.ImportFrom):
                assert "plyset" not in ast.unparse(node), f"{path} must use a relative import"
    assert modules
    assert imported <= set(LAYERS[: LAYERS.index(layer)])

"""The compiler's folders know only of the IR, and no two files import each other."""

import ast
import graphlib
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "euler"


def imports_of(file):
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for alias in node.names:
                options = base / f"{alias.name}.py", base / alias.name / "__init__.py"
                options += base.with_suffix(".py"), base / "__init__.py"
                if alias.name != "_native" and node.module != "_native":
                    yield next(each for each in options if each.exists())


IMPORTS = {file: set(imports_of(file)) for file in PACKAGE.rglob("*.py")}


def test_there_is_no_circle():
    assert len(list(graphlib.TopologicalSorter(IMPORTS).static_order())) > 50


def test_each_folder_knows_only_the_ir():
    for file, imported in IMPORTS.items():
        folder = file.relative_to(PACKAGE).parts[0]
        if folder in ("front", "ir", "passes", "emit"):
            assert {each.relative_to(PACKAGE).parts[0] for each in imported} <= {folder, "ir"}, file

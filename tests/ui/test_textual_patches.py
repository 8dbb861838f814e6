"""Import-linter sees another project as one module, so it cannot tell its private parts."""

import ast
from pathlib import Path

import jambo_tui


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_the_patches_import_private_parts_of_textual():
    folders = {
        path.parent.name
        for path in Path(jambo_tui.__file__).parent.rglob("*.py")
        for name in imports_of(path)
        if name.startswith(("textual", "plotext")) and "._" in name
    }
    assert folders == {"textual_patches"}

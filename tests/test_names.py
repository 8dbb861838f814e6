"""Names do the navigating, so a search for a class must find one."""

import ast
from collections import Counter
from pathlib import Path

import ai
import jambo_tui


def test_no_two_classes_share_a_name():
    files = [
        path for package in (ai, jambo_tui) for path in Path(package.__path__[0]).rglob("*.py")
    ]
    names = Counter(
        node.name
        for path in files
        for node in ast.parse(path.read_bytes()).body
        if isinstance(node, ast.ClassDef)
    )
    assert names["Game"] == 1
    assert [name for name, count in names.items() if count > 1] == []

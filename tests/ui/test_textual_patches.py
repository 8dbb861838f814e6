"""The patches stay in one package, and an upgrade that changes what they replace is noticed."""

import ast
import hashlib
import importlib
import inspect
from pathlib import Path

import pytest

import jambo_tui
from jambo_tui.ui.textual_patches import apps, drawing

# Each function that a patch replaces, wraps or imitates, with a hash of its source. If one
# changes, read the change, adapt the patch, and then put in the new hash.
ORIGINALS = {
    "rich._unicode_data:load": "5dfd4792",
    "rich.cells:_cell_len": "18b46cf9",
    "rich.cells:get_character_cell_size": "ba89e6cb",
    "textual._compositor:ChopsUpdate.render_segments": "9457b462",
    "textual._compositor:Compositor._arrange_root": "371c8d31",
    "textual._styles_cache:StylesCache.get_inner_outer": "63b84a59",
    "textual._styles_cache:StylesCache.render_line": "1a5a0244",
    "textual._styles_cache:StylesCache.render_widget": "f75ee33a",
    "textual.app:App._display": "a28efe0d",
    "textual.app:App._handle_exception": "ebf01bf0",
    "textual.cache:FIFOCache": "e18c3d82",
    "textual.cache:LRUCache.clear": "134283f8",
    "textual.css.stylesheet:Stylesheet._parse_rules": "01a7957f",
    "textual.css.stylesheet:Stylesheet._process_component_classes": "e9e79bb7",
    "textual.message_pump:MessagePump._detach": "11cb832e",
    "textual.screen:Screen._refresh_layout": "d5155dd0",
    "textual.strip:Strip.render": "bf9d28ed",
    "textual.widget:Widget.render_lines": "d3a6999d",
    "textual.worker_manager:WorkerManager._remove_worker": "1e1c3bb3",
}


def hash_of(original):
    """Read from the file, since the function in memory may be patched."""
    module, path = original.split(":")
    source = inspect.getsource(importlib.import_module(module))
    node = ast.parse(source)
    for name in path.split("."):
        node = next(each for each in node.body if getattr(each, "name", None) == name)
    return hashlib.sha256(ast.get_source_segment(source, node).encode()).hexdigest()[:8]


@pytest.mark.parametrize("original", ORIGINALS)
def test_a_patched_function_is_as_it_was(original):
    assert hash_of(original) == ORIGINALS[original]


def test_every_patched_function_is_watched():
    patched = {name for _, name, _ in (*apps.PATCHES, *apps.MULTI_APP_PATCHES)}
    for module in (apps, drawing):
        for _, cls in inspect.getmembers(module, inspect.isclass):
            if cls.__module__ == module.__name__:
                methods = {name for name, each in vars(cls).items() if inspect.isfunction(each)}
                patched |= methods & set(dir(cls.__base__)) - {"__init__"}
    watched = {name.replace(":", ".").rpartition(".")[2] for name in ORIGINALS}
    assert patched - watched == {"load_cell_table"}  # Rich's other name for `load`


def imports_of(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_only_the_patches_import_private_parts_of_textual():
    """Import-linter sees another project as one module, so it cannot check this."""
    folders = {
        path.parent.name
        for path in Path(jambo_tui.__file__).parent.rglob("*.py")
        for name in imports_of(path)
        if name.startswith(("textual", "rich")) and "._" in name
    }
    assert folders == {"textual_patches"}

"""Installing a plug-in for the length of a test."""

import os


def install(folder, monkeypatch, **entry_points):
    """Make `name="module:Class"` an opponent, here and in any process started from here."""
    metadata = folder / "test_bots-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text("Metadata-Version: 2.1\nName: test-bots\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (metadata / "entry_points.txt").write_text("\n".join(["[jambo.opponents]", *lines]))
    monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)

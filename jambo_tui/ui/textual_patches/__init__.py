"""Every use of Textual's and Rich's private parts, which is why their versions are pinned.

`tests/ui/test_textual_patches.py` fails when an upgrade changes a function that is patched here.
"""

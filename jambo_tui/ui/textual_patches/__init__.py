"""Every use of Textual's private parts, which is why its version is pinned."""

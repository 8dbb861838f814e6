"""Every use of Textual's private parts, and the garbage collector's policy."""

"""Every use of Textual's and Plotext's private parts, and the garbage collector's policy."""

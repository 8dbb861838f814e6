"""The table's panes, and the screen that shows a controller on them."""

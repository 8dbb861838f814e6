"""The pixel art and the colours, as data for both the terminal and the browser."""

"""The game as scrolling lines, for screen readers, braille displays, narrow windows and pipes."""

"""The 51 designs. A card's class holds its text, its need and its effect; its steps follow it."""

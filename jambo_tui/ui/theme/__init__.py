"""Colours and characters, for every kind of terminal."""

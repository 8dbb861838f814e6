"""Hints, grades and reviews, from what a player could know at the time. No Textual.

docs/improving.md says how grades and luck are worked out.
"""

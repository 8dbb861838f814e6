"""How players find each other: challenges, standings, messages and blocks."""

"""What surrounds a game in a browser: lessons, results, replays and reviews."""

"""Information-set Monte Carlo tree search, and racing between its best moves."""

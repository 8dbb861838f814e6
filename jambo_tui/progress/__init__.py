"""What a player achieves over many games: results, a rating, rivals, the daily deal."""

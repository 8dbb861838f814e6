"""What every screen is built from. Nothing here knows the game."""

"""The club's screens: challenges, standings, profiles and messages."""

"""The players of the ladder: `rival:pili` and so on."""

"""The state of a game and its parts, with no rule about any one card."""

"""The course of a game: the deal, a turn, and which moves are legal."""

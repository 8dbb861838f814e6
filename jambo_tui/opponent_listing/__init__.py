"""Which opponents there are, and whether one works, with no plug-in's code run in this process."""

"""The neural network that estimates a seat's chance to win, and its inputs."""

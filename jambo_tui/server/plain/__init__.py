"""The plain interface on a server: `ssh -t HOST plain`."""

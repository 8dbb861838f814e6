"""The SSH protocol: transport, logging in, sessions and commands."""

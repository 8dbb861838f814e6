"""The SSH server: one process that runs an app for each visitor. docs/server.md describes it."""

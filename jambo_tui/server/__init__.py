"""The SSH server: one process that runs an app for each visitor. See docs/architecture.md."""

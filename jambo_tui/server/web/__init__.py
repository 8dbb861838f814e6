"""The club in a browser: HTML that the server renders, and keeps up to date over a WebSocket."""

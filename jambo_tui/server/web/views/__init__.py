"""How each kind of flow is shown in a browser."""

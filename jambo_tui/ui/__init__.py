"""The Textual app. It holds no rule: it asks the engine what is legal, and why not."""

"""Drawing cards, and browsing lists of them."""

"""The rivals' table talk."""

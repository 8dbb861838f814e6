"""What `make play` runs from a checkout, before anything is installed."""

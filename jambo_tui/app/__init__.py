"""The pages around the table, and their flows. They are written once, for every interface."""

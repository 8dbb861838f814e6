"""The pages that only a server has, and their flows. They are written once, for every interface."""

"""Training the evaluator by self-play: `python -m ai.training --help`. Needs numpy and scipy."""

"""Why one plan is better than another: facts found by playing both through, and their words."""

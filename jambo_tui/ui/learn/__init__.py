"""The tutorial, and the reference of keys, rules and cards."""

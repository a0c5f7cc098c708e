"""The tasks of the category counted-loops."""

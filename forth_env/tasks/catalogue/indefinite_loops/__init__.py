"""The tasks of the category indefinite-loops."""

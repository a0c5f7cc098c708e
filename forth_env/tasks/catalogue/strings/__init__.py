"""The tasks of the category strings."""

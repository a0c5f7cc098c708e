"""The tasks of the category whole-programs."""

"""The tasks of the category conditionals."""

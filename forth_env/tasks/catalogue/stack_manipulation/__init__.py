"""The tasks of the category stack-manipulation."""

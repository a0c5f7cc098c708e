"""The tasks of the category data-structures."""

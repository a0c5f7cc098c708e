"""The tasks of the category variables-and-memory."""

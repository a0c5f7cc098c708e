"""The tasks of the category arithmetic."""

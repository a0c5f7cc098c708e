"""The tasks of the category floating-point."""

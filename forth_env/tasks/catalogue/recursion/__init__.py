"""The tasks of the category recursion."""

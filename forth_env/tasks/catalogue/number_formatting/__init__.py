"""The tasks of the category number-formatting."""

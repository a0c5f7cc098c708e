"""The tasks of the category comparison-and-logic."""

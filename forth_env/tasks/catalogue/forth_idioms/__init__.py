"""The tasks of the category forth-idioms."""

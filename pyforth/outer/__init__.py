"""The text interpreter: what names and literals mean, and how mistakes are reported."""

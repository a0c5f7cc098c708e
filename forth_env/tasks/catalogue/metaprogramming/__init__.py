"""The tasks of the category metaprogramming."""

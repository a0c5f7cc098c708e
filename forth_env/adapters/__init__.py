"""Trainers and evaluators. An adapter renames and converts, and holds no rule of the game."""

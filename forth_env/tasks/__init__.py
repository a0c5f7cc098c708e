"""Tasks: the row, the catalogue, loading and selection, and what tasks of your own are made of."""

from forth_env.tasks.authoring import Address, Category, Floats, Prints
from forth_env.tasks.draw import Draw
from forth_env.tasks.generators import Draft, generator
from forth_env.tasks.loading import find_task, load_briefs, load_tasks
from forth_env.tasks.row import Brief, Budget, Case, RowLimits, TaskRow
from forth_env.tasks.selection import Selection

__all__ = [
    "Address",
    "Brief",
    "Budget",
    "Case",
    "Category",
    "Draft",
    "Draw",
    "Floats",
    "Prints",
    "RowLimits",
    "Selection",
    "TaskRow",
    "find_task",
    "generator",
    "load_briefs",
    "load_tasks",
]

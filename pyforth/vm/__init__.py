"""The machine: memory, stacks, the dictionary, and the loop that runs threaded code."""

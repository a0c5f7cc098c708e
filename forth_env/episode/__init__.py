"""The game: prompts, tools, answers, the record and the reward. It imports no framework."""

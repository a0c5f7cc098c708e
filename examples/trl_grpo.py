"""A few steps of GRPO with TRL, in a single turn or with the tools.

python examples/trl_grpo.py HuggingFaceTB/SmolLM2-135M-Instruct single-turn
python examples/trl_grpo.py Qwen/Qwen3-0.6B tools
"""

import sys

import torch
from trl import GRPOConfig, GRPOTrainer

from forth_env import Environment
from forth_env.adapters.trl import environment_factory, reward_function

model, mode = sys.argv[1:]
config = GRPOConfig(
    "outputs/grpo",
    max_steps=3,
    num_generations=4,
    per_device_train_batch_size=4,
    max_completion_length=64 if mode == "single-turn" else 512,
    logging_steps=1,
    use_cpu=not torch.cuda.is_available(),
    bf16=torch.cuda.is_available(),
)

with Environment(mode=mode, tiers=[0], holdout_fraction=0.2, split="train") as env:
    if mode == "single-turn":
        scoring = {"reward_funcs": reward_function(env)}
    else:
        scoring = {"environment_factory": environment_factory(env)}
    GRPOTrainer(model, args=config, train_dataset=env.dataset(), **scoring).train()

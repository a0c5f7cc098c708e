"""Write the two Parquet files that verl trains on, and print the options that use them.

python examples/verl_data.py
"""

from forth_env import Environment
from forth_env.adapters import verl

for split in ("train", "val"):
    env = Environment(grader="container", holdout_fraction=0.2, split=split)
    verl.export(env, f"forth-{split}.parquet")

print("data.train_files=forth-train.parquet data.val_files=forth-val.parquet")
print(f"reward.custom_reward_function.path={verl.__file__}")

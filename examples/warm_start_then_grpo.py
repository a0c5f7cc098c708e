"""Teach a small model some Forth on a CPU: `sft` on easy generated tasks, and then GRPO.

It prints pass@1 on held-out tasks before training and after each stage.

python examples/warm_start_then_grpo.py
"""

import time
from pathlib import Path

import torch
from datasets import Dataset
from transformers import AutoModelForCausalLM, AutoTokenizer, set_seed
from trl import GRPOConfig, GRPOTrainer, SFTConfig, SFTTrainer

from forth_env import Environment
from forth_env.adapters.trl import reward_function
from forth_env.cli import main as forth_env

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
OUTPUT = Path("outputs/warm-start")
GENERATORS = ["shuffle", "expression", "tariff"]
SYSTEM = "You write Forth."
EXAMPLES, GRPO_STEPS, HELD_OUT, LONGEST = 360, 16, 72, 96

TASKS = {"generators": GENERATORS, "difficulty": 1, "holdout_fraction": 0.2}
POSED = {"mode": "single-turn", "system_prompt": SYSTEM, "grader": "pyforth"}
TRAINING = {"use_cpu": True, "bf16": True, "gradient_checkpointing": False, "save_strategy": "no"}


def report(stage: str) -> None:
    """Greedy pass@1 on the held-out side of the split."""
    passed: dict[str, list[bool]] = {name: [] for name in GENERATORS}
    model.eval()
    with Environment(**TASKS, **POSED, split="eval") as env:
        for batch in env.dataset(HELD_OUT).iter(36):
            prompts = tokenizer.apply_chat_template(
                batch["prompt"], add_generation_prompt=True, padding=True, return_tensors="pt"
            )
            with torch.no_grad(), torch.autocast("cpu", torch.bfloat16):
                tokens = model.generate(
                    **prompts, max_new_tokens=LONGEST, do_sample=False, use_cache=True
                )
            written = tokens[:, prompts["input_ids"].shape[1] :]
            replies = tokenizer.batch_decode(written, skip_special_tokens=True)
            for task_id, reply in zip(batch["task_id"], replies, strict=True):
                passed[task_id.split("-")[0]].append(env.score(task_id, reply).passed)
    counts = ", ".join(f"{name} {sum(each)} of {len(each)}" for name, each in passed.items())
    share = sum(map(sum, passed.values())) / HELD_OUT
    print(
        f"{stage}: {share:.1%} ({counts}); {time.process_time() / 60:.0f} CPU minutes", flush=True
    )


def warm_start() -> None:
    file = OUTPUT / "references.jsonl"
    forth_env(
        [
            *("sft", "--references", "-o", str(file), "--limit", str(EXAMPLES)),
            *("--generators", *GENERATORS, "--difficulty", "1", "--holdout-fraction", "0.2"),
            *("--mode", "single-turn", "--system-prompt", SYSTEM),
        ]
    )
    chats = Dataset.from_json(str(file))
    # As a prompt and a completion, only the answer is learned.
    data = chats.map(
        lambda chat: {"prompt": chat["messages"][:-1], "completion": chat["messages"][-1:]},
        remove_columns=chats.column_names,
    )
    config = SFTConfig(
        OUTPUT, num_train_epochs=1, per_device_train_batch_size=4, learning_rate=3e-4, **TRAINING
    )
    SFTTrainer(model, config, train_dataset=data).train()


def reinforce() -> None:
    config = GRPOConfig(
        OUTPUT,
        max_steps=GRPO_STEPS,
        num_generations=4,
        per_device_train_batch_size=8,
        max_completion_length=LONGEST,
        temperature=0.8,
        learning_rate=1e-5,
        logging_steps=4,
        **TRAINING,
    )
    with Environment(**TASKS, **POSED, split="train", generator_seed=1) as env:
        tasks = env.dataset(2 * GRPO_STEPS)
        GRPOTrainer(model, reward_function(env), config, train_dataset=tasks).train()


set_seed(0)
OUTPUT.mkdir(parents=True, exist_ok=True)
tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
model = AutoModelForCausalLM.from_pretrained(
    MODEL, dtype=torch.float32, attn_implementation="eager"
)
report("before training")
warm_start()
report("after sft")
reinforce()
report("after GRPO")
model.save_pretrained(OUTPUT / "model")

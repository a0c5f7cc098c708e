"""The files in configs/, and the settings as verifiers hands them around."""

import re
import tomllib
from pathlib import Path

import pytest
import verifiers.v1 as vf
from verifiers.v1.configs.cli.eval import EvalConfig

from forth_env.adapters.verifiers.taskset import ForthTasksetConfig
from forth_env.episode.settings import Settings

ROOT = Path(__file__).parents[2]


def read(name):
    return tomllib.loads((ROOT / "configs" / name).read_text())


def words(env):
    return {task.key for task in vf.load_environment(vf.resolve_env_config(env)).taskset}


@pytest.mark.parametrize("name", sorted(path.name for path in ROOT.glob("configs/eval*.toml")))
def test_an_evaluation_config_selects_tasks_and_uploads_nothing(name):
    config = EvalConfig.model_validate(read(name))
    assert (config.push, config.env.agent.runtime.type) == (False, "subprocess")
    assert words(config.env)


def test_training_validation_and_test_divide_the_catalogue():
    orchestrator = read("prime-rl.toml")["orchestrator"]
    train, val = (words(orchestrator[side]["source"][0]["env"]) for side in ("train", "eval"))
    test = words(read("eval-held-out.toml")["env"])
    assert sorted([*train, *val, *test]) == sorted(words(read("eval.toml")["env"]))


def test_tasks_follow_their_own_taskset_config():
    first = ForthTasksetConfig(word_to_call="gcd", dialect="0.7.3")
    second = ForthTasksetConfig(word_to_call="gcd", task=first.task)
    copied = first.model_copy(update={"dialect": "0.7.9"})
    tasks = [next(iter(vf.load_taskset(config))) for config in (first, second, copied)]
    assert [task.settings.dialect for task in tasks] == ["0.7.3", "0.7.9", "0.7.9"]


def test_the_manual_names_every_setting():
    named = set(re.findall(r"`([a-z_]+)[`.]", (ROOT / "docs" / "configuration.md").read_text()))
    assert set(Settings.model_fields) <= named

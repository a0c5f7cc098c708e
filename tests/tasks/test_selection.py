import itertools
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from forth_env.tasks import Selection, find_task, load_briefs, load_tasks
from forth_env.tasks.loading import select
from forth_env.tasks.selection import in_split
from forth_env.tasks.tiers import MeasuredTier, TierFile, write_tiers


def words(**fields):
    return [entry.id for entry in select(Selection(**fields))]


def test_filters_are_anded():
    strings = set(words(categories="Strings"))
    easy = set(words(tiers=[0, 1], families="write"))
    assert strings > strings & easy > {"last-char"}
    both = words(
        categories="strings", tiers=[0, 1], families="write", exclude_word_to_call="last-char"
    )
    assert set(both) == strings & easy - {"last-char"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (
            {"word_to_call": "lats-char"},
            r"unknown word_to_call 'lats-char' \(did you mean 'last-char'\?\)",
        ),
        ({"exclude_word_to_call": "LAST-CHAR"}, "did you mean 'last-char'"),
        ({"categories": "string"}, "unknown category 'string'.*'strings'"),
        ({"word_to_call": "last-char", "tiers": 5}, r"left by word_to_call, whose tiers are \[0\]"),
        ({"tiers": []}, "no task is selected"),
        ({"split": "eval"}, "holdout_fraction is 0"),
        ({"split": "train", "holdout_fraction": 1}, "change holdout_fraction"),
        ({"generators": "al"}, "unknown generator 'al'.*'all'"),
        ({"generators": "all", "dataset_repo": "t.jsonl"}, "give only one"),
        ({"generators": "all", "tiers": 0}, "no task is selected"),
        ({"generators": "all", "families": "edit"}, "no task is selected"),
        ({"difficulty": 3}, "applies to generators"),
        ({"columns": {"word_to_call": "name"}}, "applies to dataset_repo"),
        ({"tiers_file": "absent.json"}, "cannot read tiers_file"),
    ],
)
def test_a_bad_selection_is_refused_at_once(fields, message):
    with pytest.raises(ValueError, match=message):
        load_tasks(Selection(**fields))


@settings(max_examples=10)
@given(st.floats(0.1, 0.9), st.integers())
def test_splits_are_complementary_and_keep_variants_together(fraction, seed):
    train, held, val, test = (
        set(words(split=split, holdout_fraction=fraction, holdout_seed=seed))
        for split in ("train", "eval", "val", "test")
    )
    assert sorted([*train, *held]) == sorted(words())
    assert sorted([*val, *test]) == sorted(held)
    assert len(held) / len(words()) == pytest.approx(fraction, abs=0.1)
    variants = [entry for entry in select(Selection()) if entry.variant_of in train | held]
    assert variants
    for side in (train, val, test):
        assert all((entry.word in side) == (entry.variant_of in side) for entry in variants)


def test_the_split_hash_is_stable():
    selection = Selection(split="eval", holdout_fraction=0.5)
    assert "".join(name for name in "abcdefghij" if in_split(selection, name)) == "dfgh"


def test_chains_and_cycles_of_variants_stay_together(tmp_path):
    case = {"expected_stack": [1]}
    parents = {"a": None, "b": "a", "c": "b", "x": "y", "y": "x", "z": "y"}
    parents |= dict.fromkeys(map(str, range(30)))
    rows = [
        {"word_to_call": word, "variant_of": parent, "test_cases": [case]}
        | {"category": "c", "tier": 0, "description": "One."}
        for word, parent in parents.items()
    ]
    (path := tmp_path / "t.json").write_text(json.dumps(rows))
    for seed in range(10):
        held = words(dataset_repo=str(path), split="eval", holdout_fraction=0.5, holdout_seed=seed)
        assert all(len({word in held for word in group}) == 1 for group in ("abc", "xyz"))


def test_a_test_seed_draws_other_hidden_tests_only():
    first, second = (find_task(Selection(test_seed=seed), "last-char") for seed in (0, 1))
    assert first.test_cases != second.test_cases
    assert first.examples == second.examples


def test_briefs_hold_nothing_hidden():
    (brief,) = load_briefs(Selection(word_to_call="last-char"))
    task = find_task(Selection(), "last-char")
    assert brief.model_dump() == task.model_dump(
        exclude={"test_cases", "reference_solution", "shortest_solution", "fastest_solution"}
    )


def test_measured_tiers_replace_labels(tmp_path):
    path = tmp_path / "tiers.json"
    write_tiers(
        path, TierFile(tasks={"last-char": MeasuredTier(tier=5), "gone": MeasuredTier(tier=1)})
    )
    assert set(words(tiers=5, tiers_file=str(path))) == {"last-char", *words(tiers=5)}
    assert find_task(Selection(tiers_file=str(path)), "last-char").tier == 5
    path.write_text('{"version": 2, "tasks": {}}')
    with pytest.raises(ValueError, match="not a tier file of version 1"):
        words(tiers_file=str(path))


def test_a_generated_task_is_found_again_by_its_word():
    selection = Selection(generators="all", tiers=[2], test_seed=3)
    assert selection.endless
    for task in itertools.islice(load_tasks(selection), 5):
        assert task.tier == 2
        assert find_task(selection, task.word_to_call) == task
        assert load_tasks(Selection(word_to_call=task.word_to_call, test_seed=3)) == [task]

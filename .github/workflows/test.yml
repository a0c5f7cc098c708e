name: test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
  # The official image has only the tag `latest`, so it can change under a green build.
  schedule:
    - cron: "17 4 * * 1"

permissions:
  contents: read

env:
  IMAGE: forthy42/gforth

jobs:
  tests:
    name: Tests, with the official image
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv sync
      - run: sudo apt-get update && sudo apt-get install --yes bubblewrap busybox-static gforth
      - run: uv run ruff check && uv run ruff format --check && uv run mypy
      - run: uv run forth-env doctor --pull
      - run: uv run forth-env tasks check --dialect 0.7.9 --image "$IMAGE" --mutants 0
      - run: >
          uv run python -m conformance.verdicts --image "$IMAGE" --attempts --mutants 1000
          tests/grading/cases.jsonl tests/grading/reward-cases.jsonl
      - run: docker save --output "$RUNNER_TEMP/image.tar" "$IMAGE"
      # The tests kill their engine, so they start a private one, and that takes root.
      - name: Run the tests
        run: sudo env CI=true FORTH_ENV_TEST_IMAGE="$RUNNER_TEMP/image.tar" .venv/bin/pytest

  conformance:
    name: Conformance cases, on the official image
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
        with:
          python-version: "3.11"
      - run: uv sync
      # The image may hold any snapshot. One that is not the recorded one must pass the standard
      # cases, and the others on which it differs are counted as known.
      - name: Run the cases
        run: |
          export TMPDIR="$RUNNER_TEMP/cases"
          mkdir "$TMPDIR"
          docker run --detach --rm --name gforth --network none --user "$(id -u)" \
            --volume "$TMPDIR:$TMPDIR" --volume "$PWD:$PWD:ro" "$IMAGE" sleep 2700
          cat >"$RUNNER_TEMP/gforth" <<'END'
          #!/bin/sh
          exec docker exec --interactive --workdir "$PWD" --env HOME --env LC_ALL \
            --env GFORTH_ENV gforth gforth "$@"
          END
          chmod +x "$RUNNER_TEMP/gforth"
          uv run python -m conformance --gforth "$RUNNER_TEMP/gforth" --verbose

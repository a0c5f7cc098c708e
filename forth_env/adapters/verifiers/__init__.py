"""The environment as a verifiers taskset, harness and env."""

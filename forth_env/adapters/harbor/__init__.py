"""Tasks for Harbor. `export` writes them, and `verifier` grades one inside its container."""

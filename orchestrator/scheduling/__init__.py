"""Starts, steers and advances runs: the state machine, publishing and the reconciler."""

"""Anchored edits, and the passes that ask for them."""

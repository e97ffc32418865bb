"""Compares settings on a few chapters of a book: see docs/experiments.md."""

"""Finds what a person has changed in an exported book."""

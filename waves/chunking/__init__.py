"""Chapters to segments and chunks."""

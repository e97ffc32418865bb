"""Sentences, scripts and sizes."""

"""Talking to OpenAI-compatible servers."""

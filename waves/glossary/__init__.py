"""The bank of names and terms."""

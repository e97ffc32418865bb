"""The bank of names and terms: finding them, voting on them, and holding a text to them."""

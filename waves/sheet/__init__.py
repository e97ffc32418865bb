"""The story sheet: what must be the same throughout a book, and the place from which it holds."""

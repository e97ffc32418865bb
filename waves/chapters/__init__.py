"""Where chapters begin, what their headings are, and what in a book is not story."""

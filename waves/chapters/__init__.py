"""Where chapters begin, what their headings are, and what in a book is not story.

Some rules count across the whole book, so an edit to one chapter can change the text of others: it
can take a site's line or a heading's junk across its count of three, and headings with no chapter
word are found by counting, or on a file's first line.
"""

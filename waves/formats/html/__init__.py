"""Bare HTML, for pasting into a site. A page is read as a page of an EPUB is."""

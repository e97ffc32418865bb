"""Files to chapters, and chapters to files."""

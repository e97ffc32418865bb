"""The word lists of each language: a folder for a language, and in it a file for each topic."""

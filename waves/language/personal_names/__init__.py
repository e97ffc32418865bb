"""Parses a person's name into its given name, surname and titles, in each language."""

"""What a user does to a translated book: glossary, corrections, export and report."""

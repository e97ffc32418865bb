"""Names in the letters of another script: a file for each system."""

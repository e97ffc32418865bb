"""SQL, the only truth."""

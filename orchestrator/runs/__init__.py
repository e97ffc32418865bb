"""Planning, steering and reading out runs."""

"""A stand-in model server for free dry runs, tests and benchmarks."""

"""Benchmarks against other libraries. Each module here has a list ROWS."""

"""Benchmarks. Each compares things within one run, and docs/performance.md has the results."""

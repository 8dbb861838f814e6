"""Drivers and sample games that the benchmarks and the tests share."""

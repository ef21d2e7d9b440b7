"""Rendered tables, for tests, the demo and the sample footage."""

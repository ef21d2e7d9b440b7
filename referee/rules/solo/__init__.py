"""The rules of playing alone: the run against the clock, the on-screen pieces, and hints."""

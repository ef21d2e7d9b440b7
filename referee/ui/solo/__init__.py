"""The screens of the run against the clock, and of practice."""

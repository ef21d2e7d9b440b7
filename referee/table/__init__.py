"""A table over time: its seats, set-up, motion, the race clock, and who won."""

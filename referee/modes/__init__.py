"""The ways to play: rules joined to a table, a clock and the records."""

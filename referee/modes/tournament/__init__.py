"""A tournament night: the rules joined to a table, a clock and a file."""

"""Life without a terminal: shortcuts, the log, and the report of a problem."""

"""Setting up a table, with no screen: seats from the opening squares, advice, and the saved profile."""

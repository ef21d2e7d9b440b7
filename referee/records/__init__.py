"""Players, game logs and the Hall of Fame, in SQLite."""

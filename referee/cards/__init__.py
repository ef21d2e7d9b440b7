"""Cards and decks: their files, import and printing."""

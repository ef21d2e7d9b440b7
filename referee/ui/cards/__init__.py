"""The pages of cards: browsing, adding, deleting and printing."""

"""A tournament's results, as people read them."""

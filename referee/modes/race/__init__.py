"""One race for one card, with no scores or records."""

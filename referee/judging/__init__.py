"""From a Scene and a card to a Verdict, and from steady verdicts to a timed finish."""

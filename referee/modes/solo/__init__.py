"""Runs, practice and the café as they are played: the rules joined to a clock, the pieces and the records."""

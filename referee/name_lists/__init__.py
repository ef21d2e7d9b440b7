"""Players from a sign-up sheet, a pasted list or a typed line."""

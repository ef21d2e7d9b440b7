"""What a table remembers: steadied frames, what moved, the bare table, and a track for each piece."""

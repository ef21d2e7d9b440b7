"""Pieces, figures, alignment and tiling. Lengths are in units: the side of the square piece."""

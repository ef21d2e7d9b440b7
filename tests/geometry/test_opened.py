"""The wide parts of a ragged shape."""

import shapely

from referee.geometry.figure import opened


def test_a_wide_part_is_one_valid_polygon_even_if_a_mitre_crosses_its_outline():
    xs = 0.8, 1.21, 0.01, -0.32, -0.14, -0.64, -0.63, 0.01, 0.84
    ys = 0.15, 0.55, 0.18, 0.65, 0.23, 0.45, -0.11, -0.46, -0.56
    ragged = shapely.Polygon(zip(xs, ys, strict=True))
    (part,) = opened(ragged, 0.3)
    assert part.is_valid and isinstance(part, shapely.Polygon)
    assert part.intersection(ragged).area > 0.8 * ragged.area
